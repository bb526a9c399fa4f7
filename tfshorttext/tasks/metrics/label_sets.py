"""Metrics for any number of labels a row. A row with none is out of scope."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
from sklearn.preprocessing import MultiLabelBinarizer

from tfshorttext.data.examples import Example
from tfshorttext.data.levels import depth_of, path_of, with_ancestors
from tfshorttext.errors import UserError
from tfshorttext.tasks.metrics.curves import calibration, calibration_error
from tfshorttext.tasks.metrics.labels import per_name
from tfshorttext.tasks.metrics.scorecard import (
    Measures,
    Prediction,
    Scorecard,
    precision_recall_f1,
)
from tfshorttext.tasks.multilabel.answers import scores_by_label, set_confidence

Sets = Sequence[set[str]]


def grade_label_sets(
    rows: Sequence[Example], predictions: Sequence[Prediction], known_labels: Sequence[str]
) -> Scorecard:
    if any(row.label is None and row.labels is None for row in rows):
        raise UserError("The data has rows that are not labelled. Label them, or use predict.")
    gold, given = [set(r.label_set) for r in rows], [set(p["labels"]) for p in predictions]
    sides = _sides(gold, given)
    counts, names = _sizes(sides), set().union(*gold, *given)
    right, outside = (counts == counts[0]).all(axis=0), counts[2] == 0
    binarizer = MultiLabelBinarizer(classes=sorted(names), sparse_output=True)
    by_label = [binarizer.fit_transform(side).T for side in sides]
    depth = depth_of(set().union(*gold))
    by_level = {
        level: _sizes(_sides(_cut(gold, level), _cut(given, level)))
        for level in range(1, depth + 1)
        if depth > 1
    }
    # Calibration is that of the scores which the model shows.
    shown = [
        (at, score, label in wanted)
        for at, wanted in enumerate(map(with_ancestors, gold))
        for label, score in scores_by_label(predictions[at]).items()
    ]
    owners, scores, hits = map(np.array, zip(*shown, strict=True))
    scores = np.nan_to_num(scores)

    def measure(at: np.ndarray) -> Measures:
        micro = precision_recall_f1(*counts[:, at].sum(axis=1))
        times = np.bincount(at, minlength=len(rows))
        found, predicted, wanted = (side @ times for side in by_label)
        present = predicted + wanted > 0
        f1s = 2 * found[present] / (predicted + wanted)[present]
        drawn = np.repeat(np.arange(len(owners)), times[owners])
        return {
            "micro_f1": micro["f1"],
            "macro_f1": f1s.mean() if len(f1s) else None,
            "exact_match": right[at],
            "micro_precision": micro["precision"],
            "micro_recall": micro["recall"],
            **{
                f"level_{level}_micro_f1": precision_recall_f1(*own[:, at].sum(axis=1))["f1"]
                for level, own in by_level.items()
            },
            **({"out_of_scope_recall": right[at][outside[at]]} if outside.any() else {}),
            "calibration_error": calibration_error(scores[drawn], hits[drawn]),
        }

    confidence = np.nan_to_num(list(map(set_confidence, predictions)))
    unseen = set().union(*gold).difference(with_ancestors(known_labels)) if known_labels else ()
    details = {
        "per_class": per_name(*(Counter(name for own in side for name in own) for side in sides)),
        "unseen_labels": sorted(unseen),
        "calibration": calibration(scores, hits),
    }
    return Scorecard(right, confidence, measure, details)


def _sides(gold: Sets, given: Sets) -> tuple[Sets, Sets, Sets]:
    """Each row's right, predicted and expected labels."""
    return [a & b for a, b in zip(gold, given, strict=True)], given, gold


def _sizes(sides: Collection[Sets]) -> np.ndarray:
    return np.array([list(map(len, side)) for side in sides])


def _cut(sets: Sets, level: int) -> Sets:
    return [{path_of(label)[:level][-1] for label in own} for own in sets]
