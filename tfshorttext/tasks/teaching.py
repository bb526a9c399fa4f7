"""A teacher's answers, as training rows and targets for its student."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from tfshorttext.data.augment.mixing import mixed_rows
from tfshorttext.data.duplicates import sentences
from tfshorttext.data.examples import Example, Examples, Splits
from tfshorttext.serving.rows import Row
from tfshorttext.tasks.answerer import Answerer
from tfshorttext.training.progress import progress_bar

log = logging.getLogger("tfshorttext")

# The true label's share of a training row's target.
_GOLD_SHARE = 0.3
# A teacher has learnt its training rows, so on many its answers are not worth the wait.
_MOST_ASKED_AGAIN = 25_000
_MOST_COPIES_A_ROW = 10
_CHUNK = 1024


class Lesson(NamedTuple):
    train: Examples
    # The teacher's probabilities for those rows, in the shape that the task's `fit` expects.
    targets: np.ndarray | None = None
    # Settings for the student, which the user's own override.
    settings: dict[str, Any] = {}


def extra_rows(
    teacher: Answerer, splits: Splits, unlabelled: list[Example], copies: int | None, usual: int
) -> tuple[list[Example], list[Example]]:
    """The usable unlabelled rows, and the copies: `usual` of them at most, unless told."""
    # A dev or test text among them would flatter the student.
    held = {sentences(row) for part in (splits.dev, splits.test) if part for row in part.rows}
    kept = [row for row in unlabelled if sentences(row) not in held]
    if left_out := len(unlabelled) - len(kept):
        log.warning(f"Left out {left_out:,} unlabelled rows that are in the dev or test part.")
    real = splits.train.rows + kept
    if copies is None:
        copies = min(usual, _MOST_COPIES_A_ROW * len(real))
    mixed = mixed_rows(real, copies, teacher.manifest.get("settings", {}).get("seed", 0))
    return kept, [row for row in mixed if sentences(row) not in held]


def soft_targets(
    teacher: Answerer,
    train: Examples,
    extra: list[Example],
    probabilities: Callable[[list[Row], list[str]], np.ndarray],
) -> np.ndarray:
    """[rows, sorted labels] for the training rows, whose labels count too, and then `extra`."""
    labels, real = sorted_labels(train), len(train)
    scores = np.zeros((real + len(extra), len(labels)), np.float32)
    scores[np.arange(real), np.searchsorted(labels, [r.label or "" for r in train.rows])] = 1
    first = real if extra and real > _MOST_ASKED_AGAIN else 0
    scores[first:real] *= _GOLD_SHARE
    answers = probabilities(ask(teacher, train.rows[first:] + extra), labels)
    scores[first:] += answers * (1 - scores[first:].sum(axis=1, keepdims=True))
    return scores


def with_best_labels(train: Examples, extra: list[Example], scores: np.ndarray) -> Examples:
    labels, best = sorted_labels(train), scores[len(train) :].argmax(axis=1)
    rows = [replace(row, label=labels[i]) for row, i in zip(extra, best, strict=True)]
    return train.with_rows(train.rows + rows)


def sorted_labels(examples: Examples) -> list[str]:
    return sorted({label for row in examples.rows for label in row.all_labels})


def ask(teacher: Answerer, rows: Sequence[Example]) -> list[Row]:
    answers: list[Row] = []
    with progress_bar("Asking the teacher", len(rows), "row") as bar:
        for start in range(0, len(rows), _CHUNK):
            answers += teacher.predict_rows(rows[start : start + _CHUNK])
            bar.update(len(answers) - bar.n)
    return answers
