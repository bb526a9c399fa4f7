"""The scores that a new version records."""

import logging
from collections.abc import Sequence

from tfshorttext.data.examples import Examples, Splits
from tfshorttext.export.manifest import Manifest, data_part
from tfshorttext.tasks.metrics.scorecard import Prediction
from tfshorttext.tasks.scoring import grade, headline, score
from tfshorttext.workflows.trained_model import Model

log = logging.getLogger("tfshorttext")


def measure(
    model: Model, splits: Splits, out_of_fold: tuple[Examples, Sequence[Prediction]] | None
) -> Manifest:
    """On the test part if there is one, else on the out-of-fold answers, else on the dev part."""
    data = {name: data_part(part) for name, part in vars(splits).items() if part}
    if out_of_fold and not splits.test:
        examples, predictions = out_of_fold
        name = "cross-validation" if 2 * len(examples) > len(splits.train) else "held-out"
        metrics, data[name] = score(examples, predictions), data_part(examples)
    elif part := splits.test or splits.dev:
        name, metrics = "test" if splits.test else "dev", (evaluation := model.evaluate(part))
        examples, predictions = part, evaluation.predictions
    else:
        return {"data": data, "metrics": {}}
    record: Manifest = {
        "data": data,
        "metrics": {name: headline(metrics)},
        "intervals": {name: grade(examples, predictions).share_intervals()},
    }
    classes = metrics.get("per_class", {}).items()
    if recalls := [(own["recall"], label) for label, own in classes if own["support"]]:
        record["weakest"] = min(recalls)[::-1]
        _warn_of_chance([recall for recall, _ in recalls])
    return record


def _warn_of_chance(recalls: list[float]) -> None:
    """Guessing finds one label's worth of rows in all, however it guesses."""
    if len(recalls) > 1 and sum(recalls) < 1 + 0.1 * (len(recalls) - 1):
        log.warning(
            "This model is hardly better than guessing on the rows that it was scored on. Check "
            "the labels, add examples, or train for more epochs."
        )
