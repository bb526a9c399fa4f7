"""Each suite yields its table's rows: a group, a contestant, and that contestant's figures."""

from collections.abc import Iterator

import tfshorttext
from timing import Result

# The suites import Keras, which would otherwise start TensorFlow with its log noise.
tfshorttext.start_tensorflow()

Rows = Iterator[tuple[str, str, Result]]
