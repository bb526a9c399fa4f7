"""Texts to predict on, streamed in chunks: one row out for each row in."""

import logging
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tfshorttext.data import limits, names
from tfshorttext.data.formats import Data, open_source, read_table
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Row, cell_text
from tfshorttext.data.options import DEFAULT_OPTIONS, ReadOptions
from tfshorttext.data.read.columns import complete, describe, stated_roles

log = logging.getLogger("tfshorttext")

CHUNK_ROWS = 4_096


@dataclass(frozen=True)
class InputChunk:
    """`columns` holds the model's inputs by field; `header` and `rows` hold the user's own table.
    `part_of` is the file, if it holds more than this table and so must not be written over."""

    columns: dict[str, list[str]]
    header: list[str] = field(default_factory=list)
    rows: list[list[Any]] = field(default_factory=list)
    part_of: Path | None = None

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
        table = read_table(origin, source, fields)
        if not table.columns:
            return
        roles = stated_roles(origin, table, tuple(role_of.values()))
        if len(fields) == 1 and not options.text_column and names.named("text_b", table.columns):
            raise origin.error("it holds pairs, but the model takes one text. Pass --text-column.")
        roles = complete(origin, table, roles, tuple(role_of[name] for name in fields))
        wanted = {name: roles[role] for name, role in role_of.items() if role in roles}
        log.info("Reading %s as %s: %s.", origin.name, table.format, describe(table, wanted))
        for rows in _batches(table.rows):
            columns = {name: [cell_text(row[i]) for row in rows] for name, i in wanted.items()}
            yield InputChunk(
                columns, table.columns, rows, None if table.whole_file else origin.path
            )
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
        with copy.open("wb") as file:
            if source.name == "-":
                shutil.copyfileobj(sys.stdin.buffer, file)
            else:
                with source.path.open("rb") as pipe:
                    shutil.copyfileobj(pipe, file)
        yield Source(copy, options, "standard input" if source.name == "-" else source.name)


def _batches(rows: Iterator[Row]) -> Iterator[list[list[Any]]]:
    batch, size = [], 0
    for _, cells in rows:
        batch.append(cells)
        size += sum(len(cell) for cell in cells if isinstance(cell, str))
        if len(batch) == CHUNK_ROWS or size > limits.LINE_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
