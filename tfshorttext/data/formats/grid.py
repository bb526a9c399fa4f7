"""A grid of cells as a table: finding the header, under a title or nowhere."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from tfshorttext.data import limits, names
from tfshorttext.data.source import Source
from tfshorttext.data.table import Row, Table, cell_text, is_blank, peek, require_few_columns

TITLE_ROWS = 20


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
    widths = Counter(filled_width(cells) for _, cells in head)
    # A title has one cell where the table has several.
    titles = 0 if widths[1] > len(head) / 2 else TITLE_ROWS
    top = next((i for i, row in enumerate(head[:titles]) if filled_width(row[1]) > 1), 0)
    at = _header_index(source, head, top)
    if at is None:
        start, header = head[top if source.options.header is None else 0][0], []
        width = Counter(len(cells) for _, cells in head).most_common(1)[0][0]
    else:
        start, header = head[at][0] + 1, [cell_text(cell).strip() for cell in head[at][1]]
        width = len(header)
    width = max(widths) if ragged else width
    require_few_columns(source, width)
    for line, _ in head[: top if at is None else at]:
        if line < start:
            source.skip("a title above the table", line)
    padded = header[:width] + [""] * (width - len(header))
    columns = [name or f"column {i}" for i, name in enumerate(padded, 1)]
    return Table(format, columns, _fitted(source, (row for row in rows if row[0] >= start), width))


def _header_index(source: Source, head: list[Row], top: int) -> int | None:
    if source.options.header is False:
        return None
    for i, (_, cells) in enumerate(head[:TITLE_ROWS]):
        if known_names(source, cells) > 1:
            return i
    line, first = head[top]
    below = [cells for _, cells in head[top + 1 :]]
    # A label may be called "question", but then it comes again further down.
    unseen = {
        i: values
        for i, cell in enumerate(first[: limits.COLUMNS])
        if cell_text(cell).strip() not in (values := _column(below, i))
    }
    if source.options.header or known_names(source, [first[i] for i in unseen]):
        return top
    if any(_stands_out(cell_text(first[i]).strip(), values) for i, values in unseen.items()):
        source.note(f"Took line {line} for the header. If it is data, pass --no-header.")
        return top
    return None


def _column(rows: list[list[Any]], index: int) -> Counter[str]:
    return Counter(cell_text(cells[index]).strip() for cells in rows if index < len(cells))


def _stands_out(cell: str, below: Counter[str]) -> bool:
    """Whether a cell is a word above numbers, or a new value above a few that all repeat."""
    values = [value for value in below if value]
    if not cell or not values or _is_number(cell):
        return False
    if all(map(_is_number, values)):
        return True
    return len(values) > 1 and min(below.values()) > 2


def _is_number(text: str) -> bool:
    return text.removeprefix("-").replace(".", "", 1).isdigit()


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
