"""Teach a `fast` model from any other."""

import dataclasses
import logging
import time
from pathlib import Path
from typing import Any

from tfshorttext.data.examples import Example, Examples
from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read.inputs import read_inputs
from tfshorttext.errors import UserError
from tfshorttext.export.versions import StrPath
from tfshorttext.models.registry import find_model
from tfshorttext.runtime import start_tensorflow
from tfshorttext.tasks.task import label_contents
from tfshorttext.workflows.release import Release
from tfshorttext.workflows.run_data import read_splits
from tfshorttext.workflows.train import take_read_options
from tfshorttext.workflows.trained_model import Model, load

log = logging.getLogger("tfshorttext")

_TIMED_ROWS = 500


def distill(
    teacher: StrPath,
    train: Any = None,
    dev: Any = None,
    test: Any = None,
    *,
    out: StrPath,
    unlabelled: Any = None,
    copies: int | None = None,
    dataset: str | None = None,
    data_dir: StrPath | None = None,
    resume: bool = False,
    replace: bool = False,
    **settings: Any,
) -> tuple[Model, dict[str, dict[str, float]]]:
    """The student, and its figures beside the teacher's, on the test part or else on dev.

    The teacher labels the training rows, the `unlabelled` ones, and `copies` mixed texts.
    `replace` is as for `train`.
    """
    if train is None and dataset is None:
        raise UserError("Name the teacher's training data: --train FILE or --dataset NAME.")
    source, folder, options = load(teacher), Path(out).expanduser(), take_read_options(settings)
    task = source.handler
    task.require_student()
    splits = read_splits((train, dev, test), dataset, data_dir, options, [task.name], source.labels)
    if splits.train.task != task.name:
        raise UserError(f"The teacher is for {task.name}, but the data is for {splits.train.task}.")
    _require_same_labels(source, splits.train)
    # The student learns the teacher's labels, even those that no training row has.
    contents = task.planned_contents(splits.train, settings)
    contents |= label_contents(source.labels) if source.labels else {}
    release = Release(folder, replace, teacher=source.path)
    release.check(task.name, contents)
    start_tensorflow()
    from tfshorttext.tasks.settings import resolve
    from tfshorttext.workflows.runs import run

    recorded, spec = source.manifest.get("settings", {}), find_model("fast", task.name)
    inherited: dict[str, Any] = {
        key: recorded[key] for key in ("max_length", "seed") if key in recorded
    }
    # A wrong setting is refused before the teacher's long turn.
    resolve(spec, "default", settings)
    held_by_user = splits.dev or splits.test
    # With another seed than the teacher's, the dev rows would be ones that it was trained on.
    splits = task.with_dev(splits, resolve(spec, "default", inherited))
    lesson = task.teach(source, splits, _read_unlabelled(source, unlabelled, options), copies)
    chosen = resolve(spec, "default", inherited | lesson.settings | settings)
    taught = dataclasses.replace(splits, train=lesson.train)
    student = run(chosen, taught, release, resume, lesson.targets)
    if student is None:
        raise SystemExit(0)
    scored = splits.test or splits.dev
    assert scored is not None
    figures = {"teacher": _figures(source, scored), "student": _figures(student, scored)}
    learnt = source.manifest["data"]["train"]["rows"] if source.manifest else 0
    if not held_by_user and learnt > len(splits.train):
        log.info("The teacher may have learnt the dev rows, so its scores are those it recorded.")
        figures["teacher"] |= {k: v for k, v in source.metrics.items() if k in figures["teacher"]}
    return student, figures


def _require_same_labels(teacher: Model, train: Examples) -> None:
    unknown = sorted(
        {label for row in train.rows for label in row.all_labels} - set(teacher.labels)
    )
    if unknown and teacher.labels:
        raise UserError(f"The teacher does not know these labels: {', '.join(unknown[:20])}.")


def _read_unlabelled(teacher: Model, source: Any, options: ReadOptions) -> list[Example]:
    chunks = () if source is None else read_inputs(source, teacher.inputs, options, ())
    columns = ([chunk.columns[name] for name in teacher.inputs] for chunk in chunks)
    rows = (row for chunk in columns for row in zip(*chunk, strict=True))
    return [Example(text, text_b=next(iter(rest), None)) for text, *rest in rows if text.strip()]


def _figures(model: Model, examples: Examples) -> dict[str, float]:
    from tfshorttext.tasks.scoring import headline

    figures = headline(model.evaluate(examples))
    started = time.perf_counter()
    answered = len(model.predict_rows(examples.rows[:_TIMED_ROWS]))
    figures["texts_per_second"] = round(answered / (time.perf_counter() - started))
    if model.path:
        size = sum(file.stat().st_size for file in model.path.rglob("*"))
        figures["megabytes"] = round(size / 1e6)
    return figures
