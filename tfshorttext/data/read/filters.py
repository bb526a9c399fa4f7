"""Rows that are left out: those that --where does not ask for, totals, and other parts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tfshorttext.data import names
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Formula, Row, Table, cell_text, is_blank, is_number
from tfshorttext.data.read.columns import column_index

_TOTAL = re.compile(
    r"\s*([合总總小共][计計]|汇总|匯總|总数|總數|总和|(grand |sub-?)?totals?|sum|count)[\s:：]*",
    re.I,
)
_COUNT = re.compile(r"共?\s*[\d,.]+\s*[%条條行个個项項]?|")
_PART_COLUMNS = ("split", "partition", "dataset", "set", "subset", "datatype", "划分", "数据集")


def selected(source: Source, table: Table) -> Table:
    """The table with only the rows that --where asks for."""
    if source.options.where is None:
        return table
    name, equals, values = source.options.where.partition("=")
    if not equals:
        raise source.error(f"--where is COLUMN=VALUE, such as split=train, not {name!r}.")
    column = column_index(source, table, "--where", name.strip())
    wanted = {value.strip() for value in (values, *values.split(","))}

    def rows() -> Iterator[Row]:
        for line, cells in table.rows:
            if cell_text(cells[column]).strip() in wanted:
                yield line, cells
            elif not is_blank(cells):
                source.count("Left out {rows} that --where does not ask for", line)

    source.is_whole = False
    return replace(table, rows=rows())


def of_one_part(source: Source, table: Table) -> Iterator[Row]:
    """The rows, unless a column says that they are both training and test rows."""
    columns = [i for i, name in enumerate(table.columns) if names.usual(name) in _PART_COLUMNS]
    if not columns or source.options.where is not None:
        yield from table.rows
        return
    seen: dict[str, str] = {}
    for line, cells in table.rows:
        value = cell_text(cells[columns[0]]).strip()
        if part := names.PARTS.get(value.lower()):
            seen[part] = value
        if len(seen) > 1:
            name = table.columns[columns[0]]
            raise source.error(
                f"the column {name!r} divides its rows into parts of a data set. Say which to "
                f"read, as in --where {name}={seen.get('train', value)}."
            )
        yield line, cells


def is_total(table: Table, cells: list[Any], used: list[Any], target: int) -> bool:
    """A word such as 合计, with nothing but counts in the `used` cells. `target` is the label."""
    texts = (cell for cell in (cells[0], *used) if isinstance(cell, str))
    if not (word := next(filter(_TOTAL.fullmatch, texts), None)):
        return False
    rest = (cell for cell in used if cell != word and not isinstance(cell, Formula))
    if not all(_COUNT.fullmatch(cell_text(cell).strip()) for cell in rest):
        return False
    # Where classes are numbers, "total" may be a message of one of them.
    labels, own = table.values(target), cell_text(cells[target]).strip()
    numbered = sum(map(is_number, labels)) > len(labels) / 2
    return labels.count(own) <= 1 or not (numbered or own == word.strip())
