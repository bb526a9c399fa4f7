"""The one shape that every format is read into."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from tfshorttext.data import limits
from tfshorttext.data.examples import Entry
from tfshorttext.data.formats.source import Source

Row = tuple[int, list[Any]]  # The line where it starts, and its cells.

SAMPLE_ROWS = 1_000
NOT_ANNOTATED = "(not annotated)"  # A cell of slots, for a text that nobody has looked at.


class Formula(str):
    """A spreadsheet's formula whose value was never saved."""


@dataclass
class Table:
    """`rows` can be read once; `sample` is a copy of the first ones that are not blank.

    `fixed` means that the format, not the user, named the columns. The fields after it say what
    writing the table back over its file needs to know.
    """

    format: str
    columns: list[str]
    rows: Iterator[Row]
    lexicons: dict[str, list[str]] = field(default_factory=dict)
    fixed: bool = False
    whole_file: bool = False
    delimiter: str = ""
    sheet: str = ""
    header_line: int = 0
    entries: tuple[Entry, ...] = ()

    def __post_init__(self) -> None:
        head, self.rows = peek(self.rows)
        self.sample = [cells for _, cells in head if not is_blank(cells)]
        self._values: dict[int, list[str]] = {}

    @property
    def has_header(self) -> bool:
        return self.columns != numbered_columns(len(self.columns))

    def values(self, column: int) -> list[str]:
        """A column's texts in the sample, less the empty ones."""
        if column not in self._values:
            texts = (cell_text(cells[column]).strip() for cells in self.sample)
            self._values[column] = list(filter(None, texts))
        return self._values[column]


def numbered_columns(count: int) -> list[str]:
    return [f"column {number}" for number in range(1, count + 1)]


def cell_text(cell: Any) -> str:
    """A cell as a spreadsheet shows it: the number 1.0 is `1`."""
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, bool | list | tuple | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return str(cell)


def is_number(text: str) -> bool:
    return text.removeprefix("-").replace(".", "", 1).isdigit()


def is_blank(cells: list[Any]) -> bool:
    return not any(cell_text(cell).strip() for cell in cells)


def peek(rows: Iterable[Row]) -> tuple[list[Row], Iterator[Row]]:
    rows = iter(rows)
    head = list(islice(rows, SAMPLE_ROWS))
    return head, chain(head, rows)


def require_few_columns(source: Source, count: int, line: int = 0) -> None:
    if count > limits.COLUMNS:
        raise source.error(f"it is over the limit of {limits.COLUMNS:,} columns.", line)
