"""What a column's values say about it, for tables with no header."""

import re
from collections.abc import Collection
from statistics import fmean

from tfshorttext.data import names
from tfshorttext.data.formats.table import Table
from tfshorttext.data.read.labels import as_binary

_ID = re.compile(r"[A-Za-z_-]{0,8}\d+")
_CODE = re.compile(r"[\w.#/-]+", re.ASCII)


def free_columns(table: Table, taken: Collection[int], needed: int) -> list[int]:
    """The columns with content and no role, less row numbers where others are left."""
    free = [
        i
        for i, name in enumerate(table.columns)
        if i not in taken and table.values(i) and not _is_spoken_for(name)
    ]
    without_ids = [i for i in free if is_binary(table, i) or not _is_id(table, i)]
    return without_ids if len(without_ids) >= needed else free


def label_column(table: Table, free: list[int], text: int | None) -> int | None:
    """The column with the fewest values, if they repeat or are far shorter than the texts."""
    if not free:
        return None
    label = min(
        free,
        key=lambda i: (not is_binary(table, i), len(set(table.values(i))), mean_length(table, i)),
    )
    values = table.values(label)
    others = [i for i in (*free, text) if i is not None and i != label]
    if not others:
        return None
    if len(set(values)) <= 0.7 * len(values) or is_binary(table, label):
        return label
    # A handful of rows cannot show that labels repeat.
    short = all(mean_length(table, label) <= 0.6 * mean_length(table, i) for i in others)
    return label if len(values) < 50 and (short or all(map(_CODE.fullmatch, values))) else None


def is_binary(table: Table, column: int) -> bool:
    """Most values are enough, so that a stray `2` is reported as a bad label."""
    values = table.values(column)
    return sum(as_binary(value) is not None for value in values) > len(values) / 2


def _is_spoken_for(name: str) -> bool:
    return bool(names.named("id", [name]) or names.named("label", [name]))


def _is_id(table: Table, column: int) -> bool:
    values = table.values(column)
    return len(set(values)) == len(values) > 2 and all(map(_ID.fullmatch, values))


def mean_length(table: Table, column: int) -> float:
    return fmean(map(len, table.values(column) or [""]))
