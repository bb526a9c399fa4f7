"""The report's charts, from an evaluation's metrics and a model's training history."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tfshorttext.reports.chart import Axis, Chart, Point, round_ticks
from tfshorttext.reports.threshold import Threshold

Rows = Sequence[Mapping[str, Any]]

UNIT_TICKS = round_ticks([0, 1])
THRESHOLD_LINES = {"accuracy": "accuracy", "f1": "F1", "precision": "precision", "recall": "recall"}


def score_charts(
    metrics: Mapping[str, Any], score: str, outcome: str, threshold: Threshold | None
) -> Iterator[Chart]:
    """`score` is the task's word for how sure it is, and `outcome` for what that foretells."""
    if "threshold_curve" in metrics:
        yield _thresholds(metrics["threshold_curve"], threshold)
    if "calibration" in metrics:
        yield _calibration(metrics["calibration"], score, outcome)
    if "precision_coverage" in metrics:
        yield _precision_coverage(metrics["precision_coverage"])


def training_charts(history: Rows) -> Iterator[Chart]:
    """Loss and dev score. Each stage is a line, and epochs are counted on through the stages."""
    for key, title in (("loss", "Loss"), ("dev_score", "Dev score")):
        lines: dict[str, list[Point]] = {}
        for epoch, row in enumerate(history, start=1):
            if row.get(key) is not None and math.isfinite(row[key]):
                lines.setdefault(row.get("stage", ""), []).append((epoch, row[key]))
        if lines:
            values = [value for points in lines.values() for _, value in points]
            epochs = Axis("epoch", round_ticks([1, len(history)], smallest_step=1), "{:g}")
            yield Chart(title, "", epochs, Axis(title.lower(), round_ticks(values), "{:g}"), lines)


def _thresholds(curve: Rows, in_use: Threshold | None) -> Chart:
    return Chart(
        "Threshold",
        "What calling a pair a match from each score upward would give."
        + (" The grey line is the threshold in use." if in_use else ""),
        Axis("threshold", UNIT_TICKS, "{:.1f}"),
        Axis("", UNIT_TICKS),
        {name: _points(curve, "threshold", key) for key, name in THRESHOLD_LINES.items()},
        band=(in_use.low, in_use.high) if in_use else None,
    )


def _calibration(bins: Rows, x: str, y: str) -> Chart:
    fullest = max(row["rows"] for row in bins)
    return Chart(
        "Calibration",
        f"Below the dashes, the {x} is too high. Dot size shows rows.",
        Axis(x, UNIT_TICKS, "{:.1f}"),
        Axis(y, UNIT_TICKS),
        {y: _points(bins, "confidence", "accuracy")},
        radii=[2 + 6 * math.sqrt(row["rows"] / fullest) for row in bins],
        diagonal=True,
    )


def _precision_coverage(curve: Rows) -> Chart:
    return Chart(
        "Precision against coverage",
        "How often the model is right if it answers only the rows it is surest of.",
        Axis("rows answered", UNIT_TICKS),
        Axis("right answers", round_ticks([1, *(row["precision"] for row in curve)])),
        {"right answers": _points(curve, "coverage", "precision")},
    )


def _points(rows: Rows, x: str, y: str) -> list[Point]:
    return [(row[x], row[y]) for row in rows if row[y] is not None]
