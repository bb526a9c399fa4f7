"""Teach a `fast` model from any other."""

import logging
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from tfshorttext.data.augment.mixing import mixed_rows
from tfshorttext.data.duplicates import sentences
from tfshorttext.data.examples import Example, Examples, Splits
from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read.inputs import read_inputs
from tfshorttext.errors import UserError
from tfshorttext.export.versions import StrPath, require_output_folder
from tfshorttext.models.registry import find_model
from tfshorttext.runtime import start_tensorflow
from tfshorttext.workflows.run_data import read_splits, with_dev
from tfshorttext.workflows.train import take_read_options
from tfshorttext.workflows.trained_model import Model, load

log = logging.getLogger("tfshorttext")

# The default number of copies, and the most for each real row.
_COPIES = {"classification": 40_000, "similarity": 20_000, "slots": 20_000}
_MOST_COPIES = 10
# For a classifier that learns mostly from the teacher, whose probabilities are already smooth.
_CLOSELY_TAUGHT = {"dropout": 0.1, "word_dropout": 0.05, "label_smoothing": 0, "svm_weight": 0}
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
    **settings: Any,
) -> tuple[Model, dict[str, dict[str, float]]]:
    """The student, and its figures beside the teacher's, on the test part or else on dev.

    The teacher labels the training rows, the `unlabelled` ones, and `copies` mixed texts.
    """
    if train is None and dataset is None:
        raise UserError("Name the teacher's training data: --train FILE or --dataset NAME.")
    source, folder, options = load(teacher), Path(out).expanduser(), take_read_options(settings)
    if source.task == "faq":
        raise UserError("A knowledge base has no student. Use `tfshorttext faq --model fast`.")
    entry, settings = find_model("fast", source.task), _inherited(source) | settings
    require_output_folder(folder)
    splits = read_splits((train, dev, test), dataset, data_dir, options, [source.task])
    _require_same_labels(source, splits.train)
    start_tensorflow()
    from tfshorttext.tasks.settings import resolve
    from tfshorttext.workflows.runs import run
    from tfshorttext.workflows.teaching import teach

    seed = resolve(entry, "default", settings).training.seed
    splits = with_dev(splits, seed)
    kept, mixed = _extra_rows(splits, _read_unlabelled(source, unlabelled, options), copies, seed)
    taught, targets = teach(source, splits.train, kept, mixed)
    if source.task == "classification" and len(kept + mixed) > 2 * len(splits.train):
        settings = _CLOSELY_TAUGHT | settings
    student = run(
        entry, "default", settings, replace(splits, train=taught), folder, resume, targets
    )
    if student is None:
        raise SystemExit(0)
    scored = splits.test or splits.dev
    assert scored is not None
    return student, {"teacher": _figures(source, scored), "student": _figures(student, scored)}


def _inherited(teacher: Model) -> dict[str, Any]:
    """The settings that keep the teacher's signatures and its longest text."""
    settings: dict[str, Any] = {"use_answers": True} if teacher.optional_inputs else {}
    if teacher.manifest:
        settings["max_length"] = teacher.manifest["settings"]["max_length"]
    return settings


def _require_same_labels(teacher: Model, train: Examples) -> None:
    unknown = sorted({row.label for row in train.rows if row.label} - set(teacher.labels))
    if unknown and teacher.labels:
        raise UserError(f"The teacher does not know these labels: {', '.join(unknown[:20])}.")


def _read_unlabelled(teacher: Model, source: Any, options: ReadOptions) -> list[Example]:
    chunks = () if source is None else read_inputs(source, teacher.inputs, options, ())
    columns = ([chunk.columns[name] for name in teacher.inputs] for chunk in chunks)
    rows = (row for chunk in columns for row in zip(*chunk, strict=True))
    return [Example(text, text_b=next(iter(rest), None)) for text, *rest in rows if text.strip()]


def _extra_rows(
    splits: Splits, unlabelled: list[Example], copies: int | None, seed: int
) -> tuple[list[Example], list[Example]]:
    """The usable unlabelled rows, and the copies."""
    # A dev or test text among them would flatter the student.
    held = {sentences(row) for part in (splits.dev, splits.test) if part for row in part.rows}
    kept = [row for row in unlabelled if sentences(row) not in held]
    if left_out := len(unlabelled) - len(kept):
        log.warning(f"Left out {left_out:,} unlabelled rows that are in the dev or test part.")
    real = splits.train.rows + kept
    if copies is None:
        copies = min(_COPIES[splits.train.task], _MOST_COPIES * len(real))
    return kept, [row for row in mixed_rows(real, copies, seed) if sentences(row) not in held]


def _figures(model: Model, examples: Examples) -> dict[str, float]:
    from tfshorttext.tasks.metrics import headline

    figures = headline(model.evaluate(examples))
    started = time.perf_counter()
    answered = len(model.predict_rows(examples.rows[:_TIMED_ROWS]))
    figures["texts_per_second"] = round(answered / (time.perf_counter() - started))
    if model.path:
        size = sum(file.stat().st_size for file in model.path.rglob("*"))
        figures["megabytes"] = round(size / 1e6)
    return figures
