"""Find, read and check the data that a run names, before TensorFlow is imported."""

import logging
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from tfshorttext.data.checks.problems import UNTRAINABLE, check, require_trainable
from tfshorttext.data.datasets.loading import load_dataset
from tfshorttext.data.examples import Examples, Splits
from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read.labelled import read_examples
from tfshorttext.data.sample import load_sample
from tfshorttext.errors import UserError
from tfshorttext.export.versions import StrPath
from tfshorttext.tasks.registry import TASKS

log = logging.getLogger("tfshorttext")


def read_splits(
    parts: tuple[Any, Any, Any],
    dataset: str | None,
    data_dir: StrPath | None,
    options: ReadOptions,
    model_tasks: list[Any],
    known: Collection[str] = (),
) -> Splits:
    """`parts` are train, dev and test: each a path, a DataFrame, `Examples` or None.

    `known` are labels that no separator cuts, such as a teacher's.
    """
    # A model with one task settles what the file leaves open, such as intents beside slots.
    task = options.task or (model_tasks[0] if len(model_tasks) == 1 else None)
    if dataset is not None and any(part is not None for part in parts):
        raise UserError("Give either --dataset or your own files, not both.")
    if dataset is not None:
        splits = load_dataset(dataset, data_dir)
        if task not in (None, splits.train.task):
            parts_of_task: list[Any] = [p and TASKS[task].adopt(p) for p in vars(splits).values()]
            splits = Splits(*parts_of_task)
    elif parts[0] is not None:
        train = _read(parts[0], options, task, known, or_sets=not options.task)
        known = {label for row in train.rows for label in row.all_labels}
        others = (p if p is None else _read(p, options, train.task, known) for p in parts[1:])
        splits = Splits(train, *others)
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
    return replace(splits, train=TASKS[splits.train.task].adopt(splits.train))


def _read(source: Any, *how: Any, **more: Any) -> Examples:
    return source if isinstance(source, Examples) else read_examples(source, *how, **more)
