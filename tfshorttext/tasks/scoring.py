"""Score prediction rows against labelled examples, whatever their task."""

from collections.abc import Mapping, Sequence
from typing import Any

from tfshorttext.data.examples import Examples
from tfshorttext.errors import UserError
from tfshorttext.tasks.metrics.scorecard import Prediction, Scorecard
from tfshorttext.tasks.registry import TASKS


def score(
    examples: Examples, predictions: Sequence[Prediction], known_labels: Sequence[str] = ()
) -> dict[str, Any]:
    """The task's metrics, ready for JSON. One that these rows leave undefined is None.

    `known_labels` are the model's own; gold labels outside them are listed as `unseen_labels`.
    """
    card = grade(examples, predictions, known_labels)
    return {"rows": len(examples), **card.estimates(), **card.details}


def headline(metrics: Mapping[str, Any]) -> dict[str, float]:
    """The metrics that are one fraction each: no tables, curves, nulls or row count."""
    return {name: value for name, value in metrics.items() if isinstance(value, float)}


def grade(
    examples: Examples, predictions: Sequence[Prediction], known_labels: Sequence[str] = ()
) -> Scorecard:
    """Compare each prediction with its example."""
    rows = examples.rows
    if not rows:
        raise UserError(f"{examples.source or 'The data'} has no rows to score.")
    if len(rows) != len(predictions):
        raise UserError(f"Got {len(predictions)} predictions for {len(rows)} rows: give one a row.")
    return TASKS[examples.task].grade(rows, predictions, known_labels)
