"""What a model needs from the place where its SavedModel runs, local or remote."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

DEFAULT_SIGNATURE = "serving_default"

Columns = Mapping[str, Sequence[str | bytes]]
Outputs = dict[str, np.ndarray]


@dataclass(frozen=True)
class Signature:
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]


class Runner(Protocol):
    @property
    def signatures(self) -> Mapping[str, Signature]: ...

    def run(self, columns: Columns, signature: str = DEFAULT_SIGNATURE) -> Outputs:
        """Run one batch. Outputs are batch first; strings are object arrays of `bytes`."""
