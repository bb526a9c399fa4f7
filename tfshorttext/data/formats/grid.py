"""A grid of cells as a table: finding the header, under a title or nowhere."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import starmap, zip_longest
from typing import Any

from tfshorttext.data import names
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import (
    Row,
    Table,
    cell_text,
    is_blank,
    is_number,
    numbered_columns,
    peek,
    require_few_columns,
)

TITLE_ROWS = 20

_INSTRUCTION = re.compile(
    r"[必选選]填|^\W*(required|optional)\b", re.IGNORECASE
)  # Import templates.


def known_names(source: Source, cells: list[Any]) -> int:
    """How many cells are usual column names, or names that the user gave."""
    given = {names.plain(name) for name in source.options.columns.values() if not name.isdigit()}
    texts = {cell for cell in cells if isinstance(cell, str) and cell}
    return sum(names.is_known(text) or names.plain(text) in given for text in texts)


def from_grid(source: Source, format: str, rows: Iterable[Row], ragged: bool = False) -> Table:
    """A table from rows that may have a title and a header. Cells past the header's end are an
    error, unless the grid is `ragged` as a sheet is."""
    head, rows = peek(rows)
    head = [row for row in head if not is_blank(row[1])]
    if not head:
        return Table(format, [], iter(()))
    header: list[str] = []
    start = 0
    width = Counter(len(cells) for _, cells in head).most_common(1)[0][0]
    if (at := _header_index(source, head)) is not None:
        for line, _ in head[:at]:
            source.skip("a title above the header", line)
        start, header = head[at][0], [cell_text(cell).strip() for cell in head[at][1]]
        rows, width = (row for row in rows if row[0] > start), len(header)
        rows = _without_headers(source, rows, [header, *_second_header(source, head[at + 1 :])])
    if ragged:
        width = max(filled_width(cells) for _, cells in head)
    require_few_columns(source, width)
    pairs = zip_longest(header[:width], numbered_columns(width))
    columns = [name or number for name, number in pairs]
    return Table(format, columns, _fitted(source, rows, width), header_line=start)


def _second_header(source: Source, below: list[Row]) -> list[list[str]]:
    """The names again, as in a sheet with a Chinese and an English header."""
    rows = [[cell_text(cell).strip() for cell in cells] for _, cells in below]
    if not rows or not _names_columns(source, rows[0]):
        return []
    others = [cells for cells in rows if cells != rows[0]]
    recurs = any(cell and cell in _column(others, i) for i, cell in enumerate(rows[0]))
    return [] if recurs else rows[:1]


def _names_columns(source: Source, cells: list[str]) -> bool:
    """A text may well end in 问题, so names that only hint must look like identifiers."""
    if sum(bool(_INSTRUCTION.search(cell)) for cell in cells) > 1:
        return True
    hints = [cell for cell in cells if cell.isascii() and cell.isidentifier()]
    hinted = names.named("text", hints) and names.named("label", hints)
    return known_names(source, cells) > 1 or bool(hinted and "_" in "".join(hints))


def _without_headers(
    source: Source, rows: Iterable[Row], headers: list[list[str]]
) -> Iterator[Row]:
    # Under a lone name, the same word again may be a message.
    known = [header[:width] for header in headers if (width := filled_width(header)) > 1]
    firsts = {header[0] for header in known}
    for line, cells in rows:
        if cells and cell_text(cells[0]).strip() in firsts:
            texts = [cell_text(cell).strip() for cell in cells[: filled_width(cells)]]
            if texts in known:
                source.skip("the header again", line)
                continue
        yield line, cells


def _header_index(source: Source, head: list[Row]) -> int | None:
    if source.options.header is False:
        return None
    for i, (_, cells) in enumerate(head[:TITLE_ROWS]):
        if known_names(source, cells) > 1:
            return i
    # A title has one cell where the table has several.
    wide = [i for i, (_, cells) in enumerate(head) if filled_width(cells) > 1]
    top = wide[0] if len(wide) > len(head) / 2 and wide[0] < TITLE_ROWS else 0
    if source.options.header:
        return top
    line, cells = head[top]
    require_few_columns(source, filled_width(cells), line)
    first = [cell_text(cell).strip() for cell in cells[: filled_width(cells)]]
    # Exports that were joined repeat their header.
    rest = [
        other for _, other in head[top + 1 :] if other != cells or not known_names(source, first)
    ]
    below = [_column(rest, i) for i in range(len(first))]
    columns = [(cell, values) for cell, values in zip(first, below, strict=True) if cell]
    # A label may be called "question", but then it comes again further down.
    if len(columns) > 1 and any(cell in values for cell, values in columns):
        return None
    hinted = names.named("text", first) and names.named("label", first)
    odd = len(first) > 1 and any(starmap(_stands_out, columns))
    if known_names(source, first) or hinted or odd:
        if len(columns) > 1:
            source.note(f"Took line {line} for the header. If it is data, pass --no-header.")
        return top
    source.note(f"Took line {line} for data. If it names the columns, pass --header.")
    return None


def _column(rows: list[list[Any]], index: int) -> Counter[str]:
    return Counter(cell_text(cells[index]).strip() for cells in rows if index < len(cells))


def _stands_out(cell: str, below: Counter[str]) -> bool:
    """Whether a cell is a word above numbers, or a new value above a few that all repeat."""
    values = [value for value in below if value]
    if not values or is_number(cell):
        return False
    if all(map(is_number, values)):
        return True
    return len(values) > 1 and min(below.values()) > 2


def _fitted(source: Source, rows: Iterable[Row], width: int) -> Iterator[Row]:
    for line, cells in rows:
        if len(cells) != width:
            if filled_width(cells) > width:
                raise source.error(
                    f"it has {filled_width(cells)} cells where the table has {width}. Put quotes "
                    "around a text that holds the separator, and give each row one label.",
                    line,
                )
            cells = cells[:width] + [""] * (width - len(cells))
        yield line, cells


def filled_width(cells: list[Any]) -> int:
    """How many cells there are before the empty ones at the end."""
    width = len(cells)
    while width and not cell_text(cells[width - 1]).strip():
        width -= 1
    return width
