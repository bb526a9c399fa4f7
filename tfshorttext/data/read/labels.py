"""Label cells: one label a row, and 0 or 1 for a pair."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from tfshorttext.data import limits
from tfshorttext.data.examples import Example, Examples
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import cell_text
from tfshorttext.data.read.cells import decoded
from tfshorttext.errors import UserError

LIST_SEPARATORS = r"[,，;；|、+\n]"

_BINARY_WORDS = {
    **dict.fromkeys(("0", "false", "no", "n", "否", "不是", "不相似", "不匹配"), "0"),
    **dict.fromkeys(("1", "true", "yes", "y", "是", "相似", "匹配"), "1"),
}


def as_binary(label: str) -> str | None:
    """The digit 0 or 1, for a label that means one of them."""
    if word := _BINARY_WORDS.get(label.lower()):
        return word
    try:
        return {0.0: "0", 1.0: "1"}.get(float(label.replace(",0", ".0")))
    except ValueError:
        return None


def label_names(source: Source, cell: Any, line: int) -> list[str]:
    """A cell's labels. Annotation tools write a list, and Label Studio `{"choices": [...]}`."""
    if isinstance(cell := decoded(cell), dict):
        if not isinstance(cell.get("choices"), list):
            raise source.error("its label is an object. Write the label's name as a string.", line)
        cell = cell["choices"]
    if isinstance(cell, list | tuple):
        return [name for item in cell for name in label_names(source, item, line)]
    text = cell_text(cell)
    label = text.strip()
    if label and label != text:
        source.count("Removed the spacing around the label in {rows}", line)
    return [label] if label else []


def single_label(source: Source, cell: Any, line: int) -> str:
    """The row's label, or "" if it has none."""
    labels = label_names(source, cell, line)
    if len(labels) > 1:
        raise _multi_label_error(source, cell_text(labels), line)
    return "".join(labels)


def require_single_labels(source: Source, rows: list[Example]) -> None:
    """Labels joined in one cell show only when all of a file's labels are known."""
    firsts = {row.label: row for row in reversed(rows) if row.label}
    if len(firsts) + len({(s.name, s.role) for row in rows for s in row.spans}) > limits.LABELS:
        raise source.error(
            f"it is over the limit of {limits.LABELS:,} different labels. Check --label-column; "
            "for questions with their answers, pass --task faq."
        )
    if combined := combined_labels(firsts, LIST_SEPARATORS):
        row = min((firsts[label] for label in combined), key=lambda row: row.line)
        file = Source(source.path, name=row.file or source.name)
        raise _multi_label_error(file, repr(row.label), row.line)


def with_whole_numbers(examples: Examples) -> Examples:
    """One class for `1` and `1.0`: pandas writes the second once a column has an empty cell."""
    labels = {row.label for row in examples.rows if row.label}
    whole = {label: label[:-2] for label in labels if re.fullmatch(r"-?\d+\.0", label)}
    if not (both := sorted(label for label in whole if whole[label] in labels)):
        return examples
    rows = [replace(r, label=whole[r.label]) if r.label in whole else r for r in examples.rows]
    note = f"Read labels such as {both[0]!r} and {whole[both[0]]!r} as one."
    return replace(examples, rows=rows, notes=(*examples.notes, note))


def pair_label(source: Source, label: str, line: int) -> str:
    if (digit := as_binary(label)) is None:
        raise source.error(
            f"these rows are sentence pairs, and a pair's label must be 0 or 1 (or true/false, "
            f"yes/no, 是/否), not {label[:40]!r}. Write 1 for the pairs that match and 0 for the "
            "rest.",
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


def _multi_label_error(source: Source, labels: str, line: int) -> UserError:
    return source.error(
        f"{labels[:80]} is several labels, and multi-label data is not supported. "
        "Give each row one label; if this is one, rename it.",
        line,
    )
