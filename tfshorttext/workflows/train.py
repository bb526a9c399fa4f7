"""Train a model, or cross-validate one."""

import logging
import statistics
import tempfile
from dataclasses import fields
from pathlib import Path
from typing import Any

from tfshorttext.data.examples import Splits
from tfshorttext.data.options import ReadOptions
from tfshorttext.data.splits import folds as make_folds
from tfshorttext.export.versions import StrPath
from tfshorttext.models.registry import DEFAULT_MODEL, find_model, tasks_of
from tfshorttext.runtime import start_tensorflow
from tfshorttext.tasks.registry import TASKS
from tfshorttext.workflows.release import Release, rows_to_judge
from tfshorttext.workflows.run_data import read_splits
from tfshorttext.workflows.trained_model import Model

log = logging.getLogger("tfshorttext")


def train(
    model: str | None = None,
    train: Any = None,
    dev: Any = None,
    test: Any = None,
    *,
    dataset: str | None = None,
    data_dir: StrPath | None = None,
    out: StrPath | None = None,
    recipe: str = "default",
    resume: bool = False,
    replace: bool = False,
    only_if_better: bool = False,
    keep_examples: bool = False,
    **settings: Any,
) -> Model:
    """Train, export to the next version of `out`, and return the exported model.

    `train`, `dev` and `test` are paths, DataFrames or lists of them. `settings` are the model's,
    such as `epochs=3`, and those for reading files, such as `text_column="问题"`. With no data it
    uses the bundled sample. On several machines, workers other than the chief exit when done.

    Another task than that of the newest version in `out`, or the loss of most of its labels, needs
    `replace`. With `only_if_better`, a model that scores below that version goes to
    `out/unpublished`, and its `manifest["verdict"]["passed"]` is false.

    With `keep_examples`, the export holds the training texts, for `explain` and `suggest`.
    """
    # The sample is for trying things out, which should need no download.
    model = model or ("fast" if train is None and dataset is None else DEFAULT_MODEL)
    splits = _read(model, (train, dev, test), dataset, data_dir, settings)
    spec = find_model(model, splits.train.task)
    folder = Path(out).expanduser() if out else Path("saved_models", model)
    judging = rows_to_judge(splits) if only_if_better else None
    release = Release(folder, replace, judging, examples=splits.train if keep_examples else None)
    release.check(spec.task, TASKS[spec.task].planned_contents(splits.train, settings))
    start_tensorflow()
    from tfshorttext.tasks.settings import resolve
    from tfshorttext.workflows.runs import run

    if trained := run(resolve(spec, recipe, settings), splits, release, resume):
        return trained
    log.info("This worker is done. The chief exports the model.")
    raise SystemExit(0)


def cross_validate(
    model: str | None = None,
    data: Any = None,
    folds: int = 5,
    *,
    dataset: str | None = None,
    data_dir: StrPath | None = None,
    recipe: str = "default",
    **settings: Any,
) -> dict[str, Any]:
    """Each fold's metrics, with their mean (`metrics`) and standard deviation (`spread`).

    Only the training part is used. Each fold stops early on a dev part of its own training rows.
    """
    model = model or DEFAULT_MODEL
    examples = _read(model, (data, None, None), dataset, data_dir, settings).train
    results: list[dict[str, float]] = []
    for rest, held in make_folds(examples, folds, seed=0):
        log.info(f"Fold {len(results) + 1} of {folds}.")
        with tempfile.TemporaryDirectory() as out:
            results.append(
                train(model, rest, test=held, out=out, recipe=recipe, **settings).metrics
            )
    names = [name for name in results[0] if all(name in result for result in results)]
    return {
        "metrics": {name: statistics.mean(r[name] for r in results) for name in names},
        "spread": {name: statistics.stdev(r[name] for r in results) for name in names},
        "folds": results,
    }


def take_read_options(settings: dict[str, Any]) -> ReadOptions:
    """Remove the keys that say how to read files from `settings`."""
    return ReadOptions(**{f.name: settings.pop(f.name, None) for f in fields(ReadOptions)})


def _read(
    model: str,
    parts: tuple[Any, Any, Any],
    dataset: str | None,
    data_dir: StrPath | None,
    settings: dict[str, Any],
) -> Splits:
    return read_splits(parts, dataset, data_dir, take_read_options(settings), tasks_of(model))
