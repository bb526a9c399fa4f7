"""Label cells: one label a row, and 0 or 1 for a pair."""

import re
from collections.abc import Collection
from typing import Any

from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import cell_text
from tfshorttext.errors import UserError

LIST_SEPARATORS = r"[,，;；|、+\n]"

_BINARY_WORDS = {
    **dict.fromkeys(("0", "false", "no", "n", "否", "不是", "不相似", "不匹配"), "0"),
    **dict.fromkeys(("1", "true", "yes", "y", "是", "相似", "匹配"), "1"),
}
_WRITTEN_LIST = re.compile(r"""\[(|['"].*['"]|[\d, ]+)\]""")


def as_binary(label: str) -> str | None:
    """The digit 0 or 1, for a label that means one of them."""
    if word := _BINARY_WORDS.get(label.lower()):
        return word
    try:
        return {0.0: "0", 1.0: "1"}.get(float(label.replace(",0", ".0")))
    except ValueError:
        return None


def single_label(source: Source, cell: Any, line: int) -> str:
    """The row's label, or "" if it has none. Annotation tools write a list of one."""
    if isinstance(cell, str) and cell.startswith("[") and _WRITTEN_LIST.fullmatch(cell):
        cell = [item.strip("'\" ") for item in cell[1:-1].split(",")]
    if isinstance(cell, dict):
        raise source.error("its label is an object. Write the label's name as a string.", line)
    if isinstance(cell, list | tuple):
        if len(cell) > 1:
            raise multi_label_error(source, cell_text(cell), line)
        return single_label(source, cell[0], line) if cell else ""
    text = cell_text(cell)
    label = text.strip()
    if label and label != text:
        source.count("Removed the spacing around the label in {rows}", line)
    return label


def pair_label(source: Source, label: str, line: int) -> str:
    if (digit := as_binary(label)) is None:
        raise source.error(
            f"a pair's label must be 0 or 1 (or true/false, yes/no, 是/否), not {label[:40]!r}. "
            "Mend it, or choose the column with --label-column.",
            line,
        )
    return digit


def combined_labels(labels: Collection[str], separators: str) -> list[str]:
    """Labels such as `refund,delivery`, with a part that elsewhere stands alone or in another
    place. In a hierarchy such as `card|lost`, each part keeps its place."""
    parts = {
        label: [p.strip() for p in re.split(separators, label) if p.strip()] for label in labels
    }
    firsts = {own[0] for own in parts.values() if own}
    later = {part for own in parts.values() for part in own[1:]}
    loose = (firsts & later).union(labels)
    return [label for label, own in parts.items() if len(own) > 1 and not loose.isdisjoint(own)]


def multi_label_error(source: Source, labels: str, line: int) -> UserError:
    return source.error(
        f"{labels[:80]} is several labels, and multi-label data is not supported. "
        "Give each row one label; if this is one, rename it.",
        line,
    )
