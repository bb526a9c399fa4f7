"""Predictions beside the user's own columns, in a file that appears whole or not at all."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from tfshorttext.data.formats.table import cell_text
from tfshorttext.data.read.inputs import InputChunk, Origin
from tfshorttext.data.write import workbooks
from tfshorttext.data.write.drafts import drafting, publish
from tfshorttext.data.write.sinks import SINKS, Sink, delimited, inert
from tfshorttext.errors import UserError


class Writer:
    """Where the output is the input, it keeps all that the file holds, or refuses."""

    def __init__(self, path: Path, file: BinaryIO, stack: ExitStack, is_input: bool) -> None:
        self._path, self._file, self._stack, self._is_input = path, file, stack, is_input
        self._suffix = path.suffix.lower()
        self._sink: Sink | None = None
        self._sheet: workbooks.RowWriter | None = None
        self._replaced: Origin | None = None

    def write(self, chunk: InputChunk, predictions: list[dict[str, Any]]) -> None:
        """Add the chunk's rows. A key that the user has a column for becomes `predicted_KEY`."""
        keys = list(predictions[0]) if predictions else []
        header = _unique(
            chunk.header + [f"predicted_{key}" if key in chunk.header else key for key in keys]
        )
        if not (self._sink or self._sheet):
            self._open(chunk.origin, header[len(chunk.header) :])
        if self._replaced and self._sink:
            self._require_nothing_lost([chunk.header, *chunk.rows])
        for i, (cells, prediction) in enumerate(zip(chunk.rows, predictions, strict=True)):
            added = [prediction[key] for key in keys]
            if self._sink:
                self._sink(header, [*cells, *added])
            elif self._sheet:
                self._sheet(chunk.lines[i], added)

    def finish(self) -> bool:
        """Whether there is a file to publish. An input with no rows stays as it is."""
        if not (self._sink or self._sheet):
            if self._is_input:
                return False
            self._open(None, [])
        if self._replaced and self._sink:
            self._require_nothing_lost([])
        return True

    def _open(self, origin: Origin | None, added: list[str]) -> None:
        sink = SINKS[self._suffix](self._file)
        if origin and (self._is_input or _same_file(origin.source.path, self._path)):
            self._replaced, table = origin, origin.table
            if table.sheet and self._suffix == ".xlsx":
                if obstacle := workbooks.obstacle(self._path):
                    raise self._refusal(obstacle)
                editing = workbooks.adding_columns(self._path, table.sheet, self._file)
                self._sheet = self._stack.enter_context(editing)
                if table.header_line:
                    self._sheet(table.header_line, added)
                return
            if table.delimiter and self._suffix in (".csv", ".tsv"):
                encoding = origin.source.encoding
                holds_any_text = encoding.startswith(("utf", "gb18030"))
                sink = delimited(
                    table.delimiter[0], encoding if holds_any_text else "utf-8-sig", self._file
                )
        self._sink = self._stack.enter_context(sink)

    def _require_nothing_lost(self, rows: list[list[Any]]) -> None:
        assert self._replaced
        if not (self._replaced.table.whole_file and self._replaced.source.is_whole):
            raise self._refusal("more than the table that was read, such as a title")
        texts = (cell_text(cell) for cells in rows for cell in cells)
        if self._suffix in (".csv", ".tsv") and any(inert(text) != text for text in texts):
            raise self._refusal("cells that start like formulas")

    def _refusal(self, what: str) -> UserError:
        other = self._path.with_stem(f"{self._path.stem}-predicted")
        return UserError(
            f"{self._path} has {what}, so something would be lost by writing over it. It is "
            f"unchanged. Give --output another name, such as {other}."
        )


@contextmanager
def open_writer(
    path: str | os.PathLike[str], input: str | os.PathLike[str] | None = None
) -> Iterator[Writer]:
    """Write .csv, .tsv, .xlsx, .jsonl or .json. An error leaves `path` as it was.

    `input` is the file being read, or "-" for standard input.
    """
    path = Path(path).expanduser()
    if path.suffix.lower() not in SINKS or path.is_dir():
        raise UserError(f"{path}: --output must be a file that ends in {', '.join(SINKS)}.")
    try:
        with drafting(path.resolve()) as draft:
            with ExitStack() as stack:
                writer = Writer(path, draft, stack, input is not None and _same_file(input, path))
                yield writer
                written = writer.finish()
            if written:
                publish(draft, path.resolve())
    except BrokenPipeError:
        raise  # That is standard output's reader going away, and no fault of this file.
    except OSError as error:
        raise UserError(
            f"Cannot write {path}: {error.strerror}. Make room, or choose another place."
        ) from error


def _same_file(input: str | os.PathLike[str], output: Path) -> bool:
    with suppress(OSError, ValueError):
        status = os.fstat(sys.stdin.fileno()) if input == "-" else Path(input).expanduser().stat()
        return os.path.samestat(status, output.stat())
    return False


def _unique(names: list[str]) -> list[str]:
    unique: dict[str, None] = {}
    for name in names:
        candidate, number = name, 1
        while candidate in unique:
            number += 1
            candidate = f"{name}_{number}"
        unique[candidate] = None
    return list(unique)
