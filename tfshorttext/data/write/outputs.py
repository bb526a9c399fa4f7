"""Predictions beside the user's own columns, in a file that appears whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tfshorttext.data.read.inputs import InputChunk
from tfshorttext.data.write.sinks import SINKS, Sink
from tfshorttext.errors import UserError


class Writer:
    def __init__(self, path: Path, sink: Sink) -> None:
        self._path = path
        self._sink = sink

    def write(self, chunk: InputChunk, predictions: list[dict[str, Any]]) -> None:
        """Add the chunk's rows. A key that the user has a column for becomes `predicted_KEY`."""
        if chunk.part_of and self._path.exists() and self._path.samefile(chunk.part_of):
            raise UserError(
                f"{self._path} holds more than the table that was read, and the rest would be "
                "lost. Give --output another name."
            )
        keys = list(predictions[0]) if predictions else []
        header = _unique(
            chunk.header + [f"predicted_{key}" if key in chunk.header else key for key in keys]
        )
        for cells, prediction in zip(chunk.rows, predictions, strict=True):
            self._sink(header, [*cells, *(prediction[key] for key in keys)])


@contextmanager
def open_writer(path: str | os.PathLike[str]) -> Iterator[Writer]:
    """Write .csv, .tsv, .xlsx, .jsonl or .json. An error leaves `path` as it was."""
    path = Path(path).expanduser()
    if path.suffix.lower() not in SINKS or path.is_dir():
        raise UserError(f"{path}: --output must be a file that ends in {', '.join(SINKS)}.")
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            with SINKS[path.suffix.lower()](file) as sink:
                yield Writer(path, sink)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise UserError(
            f"Cannot write {path}: {error.strerror}. Choose another --output."
        ) from error
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def _unique(names: list[str]) -> list[str]:
    unique: dict[str, None] = {}
    for name in names:
        candidate, number = name, 1
        while candidate in unique:
            number += 1
            candidate = f"{name}_{number}"
        unique[candidate] = None
    return list(unique)
