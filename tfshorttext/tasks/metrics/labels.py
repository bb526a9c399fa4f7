"""Metrics for one label a row, with out-of-scope rows judged by the model's flag."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.metrics import precision_recall_fscore_support

from tfshorttext.data.examples import Example, is_out_of_scope
from tfshorttext.data.levels import depth_of, path_of, with_ancestors
from tfshorttext.errors import UserError
from tfshorttext.tasks.metrics.curves import calibration, calibration_error, precision_coverage
from tfshorttext.tasks.metrics.scorecard import (
    Measures,
    Prediction,
    Scorecard,
    column,
    precision_recall_f1,
)


def grade_labels(
    rows: Sequence[Example], predictions: Sequence[Prediction], known_labels: Sequence[str]
) -> Scorecard:
    require_labels(rows)
    gold, guessed, decided = compared_labels(rows, predictions)
    ids = {label: number for number, label in enumerate(sorted({*gold, *guessed, *decided}))}
    gold_ids, guessed_ids, decided_ids = (
        np.array([ids[label] for label in labels]) for labels in (gold, guessed, decided)
    )
    right, guessed_right = gold_ids == decided_ids, gold_ids == guessed_ids
    outside = np.array([is_out_of_scope(label) for label in gold])
    confidence = column(predictions, "confidence")
    # A parent's confidence is that the message lies somewhere below it.
    guessed_right |= np.array([b in path_of(a) for a, b in zip(gold, guessed, strict=True)])
    levels = _by_level(gold, decided)

    def measure(at: np.ndarray) -> Measures:
        precision, recall, f1, _ = precision_recall_fscore_support(
            gold_ids[at], decided_ids[at], average="macro", zero_division=0
        )
        scope = {
            "in_scope_accuracy": right[at][~outside[at]],
            "out_of_scope_recall": right[at][outside[at]],
        }
        return {
            "accuracy": right[at],
            "macro_f1": f1,
            "macro_precision": precision,
            "macro_recall": recall,
            **{name: hits[at] for name, hits in levels.items()},
            **(scope if outside.any() else {}),
            # The confidence is that of the label given, whatever the flag says.
            "calibration_error": calibration_error(confidence[at], guessed_right[at]),
        }

    unseen = set(gold).difference(with_ancestors(known_labels)) if known_labels else set()
    details = {
        **label_tables(gold, decided),
        "unseen_labels": sorted(label for label in unseen if not is_out_of_scope(label)),
        "calibration": calibration(confidence, guessed_right),
        "precision_coverage": precision_coverage(confidence, guessed_right),
    }
    return Scorecard(right, confidence, measure, details)


def _by_level(gold: Sequence[str], decided: Sequence[str]) -> dict[str, np.ndarray]:
    """For a hierarchy: which rows are right down to each level, and which stop at an ancestor."""
    if (depth := depth_of(set(gold))) == 1:
        return {}
    paths = {label: path_of(label) for label in {*gold, *decided}}
    pairs = [(paths[a], paths[b]) for a, b in zip(gold, decided, strict=True)]
    right = {
        f"level_{level}_accuracy": np.array([a[:level] == b[:level] for a, b in pairs])
        for level in range(1, depth + 1)
    }
    return right | {"parent_only": np.array([b[-1] in a[:-1] for a, b in pairs])}


def require_labels(rows: Sequence[Example]) -> None:
    if any(row.labels is not None for row in rows):
        raise UserError("The data is multi-label, but this model gives one label a row.")
    if any(row.label is None for row in rows):
        raise UserError("The data has rows with no label. Label them, or use predict.")


def compared_labels(
    rows: Sequence[Example], predictions: Sequence[Prediction]
) -> tuple[list[str], list[str], list[str]]:
    """The gold labels, the model's labels, and its decisions once the flag is heeded.

    The flag counts only if some gold row is out of scope. That row's label then stands for every
    spelling of out-of-scope.
    """
    gold = [str(row.label) for row in rows]
    guessed = [str(row["label"]) for row in predictions]
    outside = next(filter(is_out_of_scope, gold), None)
    if outside is None:
        return gold, guessed, guessed
    gold, guessed = (
        [outside if is_out_of_scope(label) else label for label in labels]
        for labels in (gold, guessed)
    )
    flags = (row.get("out_of_scope") for row in predictions)
    decided = [outside if flag else label for label, flag in zip(guessed, flags, strict=True)]
    return gold, guessed, decided


def label_tables(gold: Sequence[str], predicted: Sequence[str]) -> dict[str, Any]:
    """`per_class`, and `confusion` as {gold: {predicted: rows}} with the zeros left out."""
    confusion: dict[str, dict[str, int]] = {}
    for (actual, given), count in sorted(Counter(zip(gold, predicted, strict=True)).items()):
        confusion.setdefault(actual, {})[given] = count
    hits = Counter({label: row.get(label, 0) for label, row in confusion.items()})
    return {"per_class": per_name(hits, Counter(predicted), Counter(gold)), "confusion": confusion}


def per_name(
    hits: Counter[str], predicted: Counter[str], gold: Counter[str]
) -> dict[str, dict[str, float | None]]:
    """Precision, recall, F1 and support of each class or slot."""
    return {
        name: {
            **precision_recall_f1(hits[name], predicted[name], gold[name]),
            "support": gold[name],
        }
        for name in sorted(gold | predicted)
    }
