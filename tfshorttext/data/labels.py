"""Label cells: one label a row, and 0 or 1 for a pair."""

import re
from collections import Counter
from collections.abc import Collection
from typing import Any

from tfshorttext.data.source import Source
from tfshorttext.data.table import cell_text
from tfshorttext.errors import UserError

PAIR_LABELS = {
    **dict.fromkeys(("0", "false", "no", "n", "否", "不是", "不相似", "不匹配"), "0"),
    **dict.fromkeys(("1", "true", "yes", "y", "是", "相似", "匹配"), "1"),
    **{digit + zeros: digit for digit in "01" for zeros in (".0", ".00", ",0")},
}
LIST_SEPARATORS = r"[,，;；|、+\n]"
_QUOTED_LIST = re.compile(r"""\[\s*(?:['"].*['"]\s*)?\]""")


def single_label(source: Source, cell: Any, line: int) -> str:
    """The row's label, or "" if it has none. Annotation tools write a list of one."""
    if isinstance(cell, str) and cell.startswith("[") and _QUOTED_LIST.fullmatch(cell):
        cell = [label for _, label in re.findall(r"""(['"])(.*?)\1""", cell)]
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
    if label.lower() not in PAIR_LABELS:
        raise source.error(
            f"a pair's label must be 0 or 1 (or true/false, yes/no, 是/否), not {label[:40]!r}. "
            "Mend it, or choose the column with --label-column.",
            line,
        )
    return PAIR_LABELS[label.lower()]


def combined_labels(labels: Collection[str], separators: str) -> list[str]:
    """Labels such as `refund,delivery`, whose parts all occur in other labels too."""
    parts = {label: set(map(str.strip, re.split(separators, label))) - {""} for label in labels}
    uses = Counter(part for own in parts.values() for part in own)
    return [label for label, own in parts.items() if len(own) > 1 and all(uses[p] > 1 for p in own)]


def multi_label_error(source: Source, labels: str, line: int) -> UserError:
    return source.error(
        f"{labels[:80]} is several labels, and multi-label data is not supported. "
        "Give each row one label.",
        line,
    )
