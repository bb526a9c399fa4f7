"""Labels that a table spreads over several columns: flags, numbered labels, or a tree's levels."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from tfshorttext.data import names
from tfshorttext.data.formats.source import Source, listed
from tfshorttext.data.formats.table import Row, Table, cell_text, is_blank
from tfshorttext.data.levels import LEVEL_SEPARATOR
from tfshorttext.data.read.cells import SHEET_ERRORS, require_values
from tfshorttext.data.read.columns import column_index
from tfshorttext.data.read.labels import as_binary

Merge = Callable[[list[str], int], Any]  # From a row's cells and its line, its one label cell.

_NOUN = "(?:label|intent|category|cate?|class|type|topic|tag|标签|標籤|意图|意圖|分类|分類|类别|類別|类目|类型)"  # noqa: E501
_NUMBERED = re.compile(rf"({_NOUN})(\d*)")
_NUMERALS = "一二三四五六"
_LEVEL = re.compile(
    rf"\w*?第?([{_NUMERALS}1-6])[级級层層]\w{{0,4}}|{_NOUN}?(?:level|lv|l|tier)([1-6]){_NOUN}?"
)
# Names for the first, the second and the third level. A bare noun goes above a finer one.
_RANKS = (
    re.compile(rf"(?:parent|main|coarse|top|major|[父主大]){_NOUN}?|\w*[父大][类類]"),
    re.compile(_NOUN + r"|\w*中[类類]"),
    re.compile(rf"(?:sub|child|fine|minor|[子细細]){_NOUN}?|{_NOUN}(?:sub|fine)|\w*[子小细][类類]"),
)
_TICKS = {"x", "√", "✓", "✔", "✅"}


def with_one_label_column(source: Source, table: Table) -> Table:
    """The table with such columns made into one. Any other table is returned as it is."""
    if table.fixed or not (columns := _chosen(source, table) or _found(source, table)):
        return table
    header = [table.columns[i] for i in columns]
    if all(_is_flags(table, i) for i in columns):
        merge, reading = _flags(source, header), "one label each"
    elif _levels(table) == columns or _nest(table, columns):
        merge, reading = _path(source), "the levels of a hierarchy"
    else:
        merge, reading = (lambda cells, _: list(filter(None, cells)) or ""), "a row's labels"
    source.note(f"Read the columns {listed(header)} as {reading}.")
    others = [i for i in range(len(table.columns)) if i not in columns]

    def rows() -> Iterator[Row]:
        for line, cells in table.rows:
            require_values(source, own := [cells[i] for i in columns], line)
            texts = [cell_text(cell).strip() for cell in own]
            error = next(filter(SHEET_ERRORS.__contains__, texts), None)
            label = "" if is_blank(cells) else error or merge(texts, line)
            # The other columns keep their places, which options may name by number.
            kept = [cells[i] if i in others else None for i in range(len(cells))]
            kept[columns[0]] = label
            yield line, kept

    renamed = [f"column {i + 1}" if i in columns else n for i, n in enumerate(table.columns)]
    renamed[columns[0]] = "label" if table.has_header else renamed[columns[0]]
    source.options = replace(source.options, label_column=str(columns[0] + 1))
    return replace(table, columns=renamed, rows=rows())


def _chosen(source: Source, table: Table) -> list[int]:
    """The columns of `--label-column A,B`."""
    given = source.options.columns.get("label", "")
    if given in table.columns or len(parts := re.split("[,，]", given)) < 2:
        return []
    return [column_index(source, table, "--label-column", part.strip()) for part in parts]


def _found(source: Source, table: Table) -> list[int]:
    options = source.options
    pairs = options.text_b_column or names.named("text_b", table.columns)
    if options.label_column or pairs or not table.has_header:
        return []
    candidates = (find(table) for find in (_levels, _numbered, _flag_columns))
    return next((columns for columns in candidates if len(columns) > 1), [])


def _levels(table: Table) -> list[int]:
    """Broadest first. A column named `label` beside levels that leave it out is the label."""
    ranks: list[tuple[int, int]] = []
    plain = list(map(names.usual, table.columns))
    for column, name in enumerate(plain):
        if match := _LEVEL.fullmatch(name):
            number = match[1] or match[2]
            ranks.append((int(number) if number.isdigit() else _NUMERALS.index(number) + 1, column))
    if len(ranks) < 2:
        ranks = [
            (r, i) for i, n in enumerate(plain) for r, p in enumerate(_RANKS) if p.fullmatch(n)
        ]
    columns = [column for _, column in sorted(ranks)]
    outranked = any(n in names.NAMES["label"][0] for i, n in enumerate(plain) if i not in columns)
    # A `parent` with more values than its children is an id or a text.
    sizes = [len(set(table.values(i))) for i in columns[:2]]
    return [] if outranked or len(dict(ranks)) < len(ranks) or sizes != sorted(sizes) else columns


def _numbered(table: Table) -> list[int]:
    """Such as 标签1 and 标签2, unless another column is named as the label."""
    matches = [_NUMBERED.fullmatch(names.usual(name)) for name in table.columns]
    stems = [match[1] for match in matches if match and match[2]]
    columns = [i for i, match in enumerate(matches) if match and [match[1]] == stems[:1]]
    return columns if set(names.named("label", table.columns)) <= set(columns) else []


def _flag_columns(table: Table) -> list[int]:
    """The columns of 0 and 1, where nothing else could be what the rows are labelled with."""
    flags = [i for i in range(len(table.columns)) if table.values(i) and _is_flags(table, i)]
    flags = [i for i in flags if not names.named("id", [table.columns[i]])]
    labelled = any(
        i not in flags or names.usual(table.columns[i]) in names.NAMES["label"][0]
        for i in names.named("label", table.columns)
    )
    texts = names.named("text", table.columns)
    others = (table.values(i) for i in range(len(table.columns)) if i not in flags + texts)
    classes = any(1 < len(set(values)) <= len(values) / 5 for values in others)
    other_task = any(names.named(role, table.columns) for role in ("answer", "spans"))
    return [] if labelled or classes or other_task else flags


def _flag(text: str) -> str | None:
    return "1" if text.lower() in _TICKS else as_binary(text or "0")


def _is_flags(table: Table, column: int) -> bool:
    """A stray value is let through here, so that it is reported with its line."""
    values = table.values(column)
    return sum(_flag(value) is not None for value in values) >= 0.9 * len(values)


def _nest(table: Table, columns: list[int]) -> bool:
    """Whether each column has names of its own, nearly all of them under one name of the last."""
    for upper, lower in pairwise(columns):
        parents, children = set(table.values(upper)), set(table.values(lower))
        pairs = {(cell_text(c[upper]).strip(), cell_text(c[lower]).strip()) for c in table.sample}
        shared, links = len(parents & children), sum(map(all, pairs))
        if len(children) <= len(parents) or 2 * shared > len(parents):
            return False
        if len(children) < 0.8 * links:
            return False
    return True


def _flags(source: Source, header: list[str]) -> Merge:
    def merge(cells: list[str], line: int) -> list[str]:
        flags = list(map(_flag, cells))
        if None in flags:
            at = flags.index(None)
            problem = f"the label column {header[at]!r} must hold 0 or 1, not {cells[at][:40]!r}."
            raise source.error(problem, line)
        return [name for name, flag in zip(header, flags, strict=True) if flag == "1"]

    return merge


def _path(source: Source) -> Merge:
    above: list[str] = []

    def merge(cells: list[str], line: int) -> str:
        path = cells[: max((i + 1 for i, cell in enumerate(cells) if cell), default=0)]
        if path and not path[0]:
            # Cells that were merged down a sheet are blank in its CSV.
            blanks = next(i for i, cell in enumerate(path) if cell)
            path[:blanks] = above[:blanks]
            source.count("Took a blank level from the row above in {rows}", line)
        above[:] = path or above
        return LEVEL_SEPARATOR.join(filter(None, path))

    return merge
