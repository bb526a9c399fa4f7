"""What the REST and gRPC clients share: signatures, and cutting a batch into requests."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from tfshorttext.errors import UserError
from tfshorttext.export.endpoints import MAX_REQUEST_ROWS
from tfshorttext.export.runner import DEFAULT_SIGNATURE, Columns, Outputs, Signature

CHUNK_BYTES = 2**19


class RemoteRunner(ABC):
    def __init__(self, signature_defs: Mapping[str, Any]) -> None:
        """`signature_defs` holds the server's SignatureDef protos by name, in their JSON form."""
        self.signatures: Mapping[str, Signature] = {
            name: Signature(tuple(sorted(spec["inputs"])), tuple(sorted(spec["outputs"])))
            for name, spec in signature_defs.items()
            if spec.get("inputs")  # The table initialiser is listed too.
        }

    def run(self, columns: Columns, signature: str = DEFAULT_SIGNATURE) -> Outputs:
        if signature not in self.signatures:
            raise UserError(f"No signature {signature!r}: use one of {sorted(self.signatures)}.")
        parts = [self._predict(chunk, signature) for chunk in _chunks(columns)]
        names = self.signatures[signature].outputs
        return {name: _join([part[name] for part in parts]) for name in names}

    @abstractmethod
    def _predict(self, columns: Mapping[str, list[bytes]], signature: str) -> Outputs:
        """Send one request."""


def _chunks(columns: Columns) -> Iterator[dict[str, list[bytes]]]:
    chunk: dict[str, list[bytes]] = {name: [] for name in columns}
    rows = size = 0
    for row in zip(*columns.values(), strict=True):
        if rows == MAX_REQUEST_ROWS or size >= CHUNK_BYTES:
            yield chunk
            chunk, rows, size = {name: [] for name in columns}, 0, 0
        for texts, text in zip(chunk.values(), row, strict=True):
            texts.append(text.encode() if isinstance(text, str) else text)
            size += len(texts[-1])
        rows += 1
    if rows:
        yield chunk


def _join(parts: Sequence[np.ndarray]) -> np.ndarray:
    """Stack the answers to several requests. Slot outputs are as wide as their longest row."""
    if not parts:
        return np.empty(0)
    widest = np.max([part.shape for part in parts], axis=0)[1:]
    blank = b"" if parts[0].dtype == object else 0
    padded = [np.full((len(part), *widest), blank, part.dtype) for part in parts]
    for target, part in zip(padded, parts, strict=True):
        target[tuple(map(slice, part.shape))] = part
    return np.concatenate(padded)
