"""Lays out a confusion matrix that stays readable with hundreds of labels."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

SMALL_LABELS = 4
MEDIUM_LABELS = 20
SHOWN_LABELS = 200


@dataclass(frozen=True)
class Matrix:
    """`errors` are (gold, predicted, rows), commonest first. `left_out` counts labels not shown."""

    counts: Mapping[str, Mapping[str, int]]
    labels: list[str]
    errors: list[tuple[str, str, int]]
    size: Literal["small", "medium", "large"]
    left_out: int


def confusion_matrix(confusion: Mapping[str, Mapping[str, int]]) -> Matrix:
    """With many labels, those confused most come first, so their errors share one corner."""
    cells = [(gold, given, rows) for gold, row in confusion.items() for given, rows in row.items()]
    errors = sorted((cell for cell in cells if cell[0] != cell[1]), key=lambda cell: -cell[2])
    # Rows times share of the class: by rows alone, one large class would fill the corner.
    support = {gold: sum(row.values()) for gold, row in confusion.items()}
    worst = sorted(errors, key=lambda cell: -cell[2] * cell[2] / support[cell[0]])
    labels = list(dict.fromkeys(label for cell in (*worst, *cells) for label in cell[:2]))
    if len(labels) > MEDIUM_LABELS:
        return Matrix(confusion, labels[:SHOWN_LABELS], errors, "large", len(labels[SHOWN_LABELS:]))
    size: Literal["small", "medium"] = "medium" if len(labels) > SMALL_LABELS else "small"
    return Matrix(confusion, sorted(labels), errors, size, 0)
