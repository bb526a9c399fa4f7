"""Metrics for pairs of texts that match or don't."""

from collections.abc import Sequence

import numpy as np
from sklearn.metrics import roc_auc_score

from tfshorttext.data.examples import Example
from tfshorttext.tasks.metrics.curves import CURVE_POINTS, calibration
from tfshorttext.tasks.metrics.labels import label_tables, require_labels
from tfshorttext.tasks.metrics.scorecard import (
    Measures,
    Prediction,
    Scorecard,
    column,
    precision_recall_f1,
)


def grade_pairs(rows: Sequence[Example], predictions: Sequence[Prediction]) -> Scorecard:
    require_labels(rows)
    same = np.array([row.label == "1" for row in rows])
    match, scores = column(predictions, "match", bool), column(predictions, "score")
    right = same == match

    def measure(at: np.ndarray) -> Measures:
        has_both_classes = same[at].any() and not same[at].all()
        return {
            "accuracy": right[at],
            "f1": _decision_scores(same[at], match[at])["f1"],
            "precision": right[at][match[at]],
            "recall": right[at][same[at]],
            "auc": roc_auc_score(same[at], scores[at]) if has_both_classes else None,
        }

    details = {
        **label_tables([str(int(flag)) for flag in same], [str(int(flag)) for flag in match]),
        "calibration": calibration(scores, same),
        "threshold_curve": [
            {"threshold": threshold, **_decision_scores(same, scores >= threshold)}
            for threshold in (step / CURVE_POINTS for step in range(CURVE_POINTS + 1))
        ],
    }
    return Scorecard(right, np.where(match, scores, 1 - scores), measure, details)


def _decision_scores(same: np.ndarray, match: np.ndarray) -> dict[str, float | None]:
    return {
        "accuracy": float((same == match).mean()),
        **precision_recall_f1((same & match).sum(), match.sum(), same.sum()),
    }
