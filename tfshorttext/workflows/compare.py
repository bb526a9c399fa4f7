"""Score two models on the same rows, and say whether the new one is worse."""

import logging
from collections.abc import Sequence
from typing import Any, TypedDict

import numpy as np

from tfshorttext.data.examples import Example, Examples, is_out_of_scope
from tfshorttext.data.options import ReadOptions
from tfshorttext.errors import UserError
from tfshorttext.export.versions import StrPath
from tfshorttext.tasks.metrics.paired import Difference, differences, name_of_rows_right
from tfshorttext.tasks.metrics.scorecard import Z_95, Prediction, Scorecard
from tfshorttext.tasks.scoring import grade
from tfshorttext.workflows.changed_rows import changed_rows, changes_writer
from tfshorttext.workflows.review_tables import is_same_file, read_labelled
from tfshorttext.workflows.trained_model import Model, load

log = logging.getLogger("tfshorttext")


class Decline(TypedDict):
    """A class, a slot or a knowledge base's answer whose score fell."""

    kind: str
    name: str
    metric: str
    rows: int
    old: float
    new: float


class Comparison(TypedDict):
    rows: int
    metrics: dict[str, Difference]
    # The metrics that `worse` and `better` rest on. Both mean "beyond noise".
    decided_by: list[str]
    worse: bool
    better: bool
    worse_classes: list[Decline]
    fixed: list[dict[str, Any]]
    broken: list[dict[str, Any]]


def compare(
    old: StrPath | Model,
    new: StrPath | Model,
    data: Any,
    output: StrPath | None = None,
    **reading: Any,
) -> Comparison:
    """Compare two models of one task on a labelled file, DataFrame or `Examples`.

    A model is a folder, one version, a URL or a loaded `Model`. `output` is a table to write the
    fixed and broken rows to. `reading` is as for `ReadOptions`.
    """
    if output is not None and is_same_file(data, output):
        raise UserError(f"{output} holds the rows to compare on. Give --output another name.")
    with changes_writer(output) as write:
        before, after = (model if isinstance(model, Model) else load(model) for model in (old, new))
        if before.task != after.task:
            raise UserError(f"The old model is for {before.task}, and the new for {after.task}.")
        data = read_labelled(data, ReadOptions(**reading), after.task, after.labels)
        comparison = compare_models(before, after, data)
        write(comparison["broken"], comparison["fixed"])
    return comparison


def compare_models(old: Model, new: Model, examples: Examples) -> Comparison:
    answers = old.predict_rows(examples.rows), new.predict_rows(examples.rows)
    before, after = (grade(examples, own) for own in answers)
    if uneven := sorted(before.estimates().keys() ^ after.estimates().keys()):
        raise UserError(f"These models cannot be compared: only one has {', '.join(uneven)}.")
    metrics = differences(before, after)
    if not (examples.has_label_sets or any(is_out_of_scope(row.label) for row in examples.rows)):
        _warn_of_new_flags(*answers)
    # The main metric alone would miss a slot model's intents, and a knowledge base's threshold.
    decided_by = list(dict.fromkeys([next(iter(metrics)), name_of_rows_right(before)]))
    intervals = [metrics[name]["interval"] for name in decided_by]
    worse = any(high < 0 for _, high in intervals)
    return Comparison(
        rows=len(examples),
        metrics=metrics,
        decided_by=decided_by,
        worse=worse,
        better=not worse and any(low > 0 for low, _ in intervals),
        worse_classes=_declines(examples.rows, before, after),
        fixed=changed_rows(new.handler, examples, *answers, after.right & ~before.right),
        broken=changed_rows(new.handler, examples, *answers, before.right & ~after.right),
    )


def _warn_of_new_flags(old: Sequence[Prediction], new: Sequence[Prediction]) -> None:
    """With no out-of-scope rows, a flag's cost shows and its gain does not, so it is not scored."""
    before, after = (sum(row.get("out_of_scope", False) for row in own) for own in (old, new))
    if after - before > Z_95 * (after + before) ** 0.5:
        log.warning(
            f"The new model flags {after:,} of these rows as out of scope, and the old one "
            f"{before:,}. The scores ignore that. To count it, add some rows labelled oos."
        )


def _declines(rows: Sequence[Example], old: Scorecard, new: Scorecard) -> list[Decline]:
    """Those that cost the most rows come first."""
    scored = _by_class(old, new) or _by_answer(rows, old, new)
    fallen = [one for one in scored if one["new"] < one["old"]]
    return sorted(fallen, key=lambda one: (one["new"] - one["old"]) * one["rows"])


def _by_class(old: Scorecard, new: Scorecard) -> list[Decline]:
    return [
        Decline(
            kind=kind,
            name=name,
            metric="f1",
            rows=scores["support"],
            old=scores["f1"],
            new=new.details[f"per_{kind}"][name]["f1"],
        )
        for kind in ("class", "slot")
        for name, scores in old.details.get(f"per_{kind}", {}).items()
        if scores["support"]
    ]


def _by_answer(rows: Sequence[Example], old: Scorecard, new: Scorecard) -> list[Decline]:
    places: dict[str, list[int]] = {}
    for place, row in enumerate(rows):
        places.setdefault(row.answer or "", []).append(place)
    metric = name_of_rows_right(old)
    return [
        Decline(
            kind="answer",
            name=answer,
            metric=metric,
            rows=len(at),
            old=float(np.mean(old.right[at])),
            new=float(np.mean(new.right[at])),
        )
        for answer, at in places.items()
    ]
