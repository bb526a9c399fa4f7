"""Find, read and check the data that a run names, before TensorFlow is imported."""

import logging
from dataclasses import replace
from typing import Any

from tfshorttext.data.checks.problems import UNTRAINABLE, check, require_trainable
from tfshorttext.data.datasets.loading import load_dataset
from tfshorttext.data.examples import Examples, Splits, TaskName, has_answer
from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read.labelled import read_examples
from tfshorttext.data.sample import load_sample
from tfshorttext.data.splits import hold_out
from tfshorttext.errors import UserError
from tfshorttext.export.versions import StrPath

log = logging.getLogger("tfshorttext")

_DEV_SHARE = 0.1
_MAX_DEV_ROWS = 5000


def read_splits(
    parts: tuple[Any, Any, Any],
    dataset: str | None,
    data_dir: StrPath | None,
    options: ReadOptions,
    model_tasks: list[Any],
) -> Splits:
    """`parts` are train, dev and test: each a path, a DataFrame, `Examples` or None."""
    # A model with one task settles what the file leaves open, such as intents beside slots.
    task = options.task or (model_tasks[0] if len(model_tasks) == 1 else None)
    if dataset is not None and any(part is not None for part in parts):
        raise UserError("Give either --dataset or your own files, not both.")
    if dataset is not None:
        splits = _as_task(load_dataset(dataset, data_dir), task)
    elif parts[0] is not None:
        train = _read(parts[0], options, task)
        splits = Splits(
            train, *(p if p is None else _read(p, options, train.task) for p in parts[1:])
        )
    elif data_dir is not None or any(part is not None for part in parts):
        raise UserError("There is no training data. Add --train FILE or --dataset NAME.")
    else:
        log.warning(
            "No data was named: using the bundled, model-written sample. It is a demo only."
        )
        splits = load_sample(task or "classification")
    findings = check(splits.train, splits.dev, splits.test)
    for note in findings.notes:
        log.info(note)
    for warning in findings.warnings:
        if not warning.startswith(UNTRAINABLE):
            log.warning(warning)
    require_trainable(splits.train)
    if splits.train.task == "faq":
        return replace(splits, train=splits.train.with_rows(filter(has_answer, splits.train.rows)))
    return splits


def with_dev(splits: Splits, seed: int) -> Splits:
    """The splits with a dev part, which is taken from the training part if there was none."""
    if splits.dev is not None:
        return splits
    if splits.train.task == "faq":
        # Every entry must be served, so that task sets its own questions aside for a while.
        return replace(splits, dev=splits.train.with_rows([]))
    train, dev = hold_out(splits.train, min(_DEV_SHARE, _MAX_DEV_ROWS / len(splits.train)), seed)
    for note in dev.notes[len(splits.train.notes) :]:
        log.warning(note)
    if not dev.rows:
        log.warning("Too few rows to hold any out: the dev figures are of the training rows.")
        return replace(splits, dev=train)
    log.info(f"Holding out {len(dev):,} of {len(splits.train):,} training rows as the dev part.")
    return Splits(train, dev, splits.test)


def _read(source: Any, options: ReadOptions, task: TaskName | None) -> Examples:
    return source if isinstance(source, Examples) else read_examples(source, options, task)


def _as_task(splits: Splits, task: TaskName | None) -> Splits:
    """A classifier can learn the intents of a data set that also has slots."""
    if (splits.train.task, task) != ("slots", "classification"):
        return splits
    parts: list[Any] = [
        part and replace(part, task="classification")
        for part in (splits.train, splits.dev, splits.test)
    ]
    return Splits(*parts)
