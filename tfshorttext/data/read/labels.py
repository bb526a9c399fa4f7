"""Label cells: a label or a list of them, and 0 or 1 for a pair."""

import re
from dataclasses import replace
from typing import Any

from tfshorttext.data.examples import Examples
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import NOT_ANNOTATED, cell_text
from tfshorttext.data.read.cells import decoded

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
    return [label] if label and label != NOT_ANNOTATED else []


def read_label(
    source: Source, cell: Any, line: int, takes_sets: bool
) -> tuple[str, tuple[str, ...] | None]:
    """A cell's only label or "", and all of its labels if it is a list."""
    labels = label_names(source, cell := decoded(cell), line)
    if len(labels) > 1 and not takes_sets:
        raise source.error(f"{cell_text(labels)[:80]} is several labels. Give the row one.", line)
    is_list = takes_sets and isinstance(cell, list | tuple | dict)
    return labels[0] if len(labels) == 1 else "", tuple(labels) if is_list else None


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
