"""Texts to predict on, streamed in chunks: one row out for each row in."""

import logging
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from tfshorttext.data import limits, names
from tfshorttext.data.formats import Data, open_source, read_table
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Row, Table
from tfshorttext.data.options import DEFAULT_OPTIONS, ReadOptions
from tfshorttext.data.read.cells import plain_text, require_values
from tfshorttext.data.read.columns import chosen_roles, complete, describe, named_roles
from tfshorttext.data.read.filters import selected
from tfshorttext.data.read.inline import find_marks
from tfshorttext.errors import UserError

log = logging.getLogger("tfshorttext")

CHUNK_ROWS = 4_096


class Origin(NamedTuple):
    source: Source
    table: Table


@dataclass(frozen=True)
class InputChunk:
    """`columns` holds the model's inputs by field; `header` and `rows` hold the user's own table.
    `lines` and `origin` say where the rows stand, for writing back into the same file."""

    columns: dict[str, list[str]]
    header: list[str] = field(default_factory=list)
    rows: list[list[Any]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    origin: Origin | None = None

    @classmethod
    def from_columns(cls, columns: dict[str, list[str]]) -> "InputChunk":
        """For texts that come from no file."""
        return cls(columns, list(columns), list(map(list, zip(*columns.values(), strict=True))))

    def __len__(self) -> int:
        return len(self.rows)


def read_inputs(
    source: Data,
    fields: tuple[str, ...],
    options: ReadOptions = DEFAULT_OPTIONS,
    optional: tuple[str, ...] = (),
) -> Iterator[InputChunk]:
    """Read a file, a DataFrame, or standard input for "-".

    `fields` is ("text",) or ("text_a", "text_b"). An `optional` field ("answer" or "intent") is
    among a chunk's columns only if the table has it.
    """
    role_of = {
        name: {"text_a": "text", "intent": "label"}.get(name, name) for name in fields + optional
    }
    with _rereadable(source, options) as origin:
        table = selected(origin, read_table(origin, source, fields))
        if not table.columns:
            return
        roles = chosen_roles(origin, table)
        if marks := find_marks(origin, table, roles, wanted=False) if len(fields) == 1 else None:
            roles["text"] = marks.text
        if len(fields) == 1 and not options.text_column and names.named("text_b", table.columns):
            raise origin.error("it holds pairs, but the model takes one text. Pass --text-column.")
        roles = named_roles(origin, table, tuple(role_of.values()), roles)
        if "text_b" in fields and "text_b" not in roles:
            others = [i for i, name in enumerate(table.columns) if names.is_wording(name)]
            roles |= {"text_b": others[0]} if len(others) == 1 else {}
        roles = complete(origin, table, roles, tuple(role_of[name] for name in fields))
        wanted = {name: roles[role] for name, role in role_of.items() if role in roles}
        log.info("Reading %s as %s: %s.", origin.name, table.format, describe(table, wanted))
        for batch in _batches(table.rows):
            for line, cells in batch:
                require_values(origin, [cells[i] for i in wanted.values()], line)
            rows = [cells for _, cells in batch]
            columns = {name: [plain_text(row[i]) for row in rows] for name, i in wanted.items()}
            if marks and marks.text == marks.column:
                texts = zip(map(marks.read, rows), columns[fields[0]], strict=True)
                columns[fields[0]] = [marked[0] if marked else text for marked, text in texts]
            lines = [line for line, _ in batch]
            yield InputChunk(columns, table.columns, rows, lines, Origin(origin, table))
        for note in origin.notes:
            log.info("%s: %s", origin.name, note)


@contextmanager
def _rereadable(data: Data, options: ReadOptions) -> Iterator[Source]:
    """Telling a format takes a look ahead, so a pipe is first copied to disk."""
    source = open_source(data, options)
    if source.name != "-" and not source.path.is_fifo():
        yield source
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        try:
            with copy.open("wb") as file, _pipe(source) as pipe:
                shutil.copyfileobj(pipe, file)
        except OSError as error:
            raise UserError(
                f"Cannot copy the input into {Path(folder).parent}: {error.strerror}. Make room, "
                "or name a file with --input."
            ) from error
        yield Source(copy, options, "standard input" if source.name == "-" else source.name)


def _pipe(source: Source) -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdin.buffer) if source.name == "-" else source.path.open("rb")


def _batches(rows: Iterator[Row]) -> Iterator[list[Row]]:
    batch, size = [], 0
    for line, cells in rows:
        batch.append((line, cells))
        size += sum(len(cell) for cell in cells if isinstance(cell, str))
        if len(batch) == CHUNK_ROWS or size > limits.LINE_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
