"""What a classifier's student learns from."""

from typing import Any

import numpy as np

from tfshorttext.data.examples import Example, Splits
from tfshorttext.serving.rows import Row
from tfshorttext.tasks.answerer import Answerer
from tfshorttext.tasks.teaching import Lesson, extra_rows, soft_targets, with_best_labels

COPIES = 40_000
_RESCALINGS = 3
# For a student that learns mostly from the teacher, whose probabilities are already smooth.
_CLOSELY_TAUGHT = {"dropout": 0.1, "word_dropout": 0.05, "label_smoothing": 0, "svm_weight": 0}


def teach(
    teacher: Answerer, splits: Splits, unlabelled: list[Example], copies: int | None
) -> Lesson:
    kept, mixed = extra_rows(teacher, splits, unlabelled, copies, COPIES)
    scores = soft_targets(teacher, splits.train, kept + mixed, _probabilities)
    if mixed:
        scores[-len(mixed) :] = match_shares(scores[-len(mixed) :], scores[: -len(mixed)])
    settings = student_settings(len(splits.train), len(kept + mixed))
    if "with_answer" in teacher.runner.signatures:
        settings["use_answers"] = True
    return Lesson(with_best_labels(splits.train, kept + mixed, scores), scores, settings)


def student_settings(real_rows: int, taught_rows: int) -> dict[str, Any]:
    return {"method": "network", **(_CLOSELY_TAUGHT if taught_rows > 2 * real_rows else {})}


def match_shares(scores: np.ndarray, real: np.ndarray) -> np.ndarray:
    """Rescale probabilities until each label has about the share that it has in `real`.

    A teacher puts garbled copies under its catch-all label, which the student would then favour.
    """
    for _ in range(_RESCALINGS):
        scores = scores * (real.mean(axis=0) / scores.mean(axis=0))
        scores /= scores.sum(axis=1, keepdims=True)
    return scores


def _probabilities(answers: list[Row], labels: list[str]) -> np.ndarray:
    scores = np.full((len(answers), len(labels)), 1e-6, np.float32)
    places = {label: index for index, label in enumerate(labels)}
    for row, answer in zip(scores, answers, strict=True):
        for label, score in zip(answer["top_labels"], answer["top_scores"], strict=True):
            if label in places:
                row[places[label]] = score
    return scores / scores.sum(axis=1, keepdims=True)
