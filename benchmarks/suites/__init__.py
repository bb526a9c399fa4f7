"""Each suite yields its table's rows: a group, a contestant, and that contestant's figures."""

from collections.abc import Iterator

from timing import Result

Rows = Iterator[tuple[str, str, Result]]
