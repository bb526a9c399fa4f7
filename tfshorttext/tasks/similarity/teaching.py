"""What a pair model's student learns from."""

import numpy as np

from tfshorttext.data.examples import Example, Splits
from tfshorttext.serving.rows import Row
from tfshorttext.tasks.answerer import Answerer
from tfshorttext.tasks.teaching import Lesson, extra_rows, soft_targets, with_best_labels

_COPIES = 20_000


def teach(
    teacher: Answerer, splits: Splits, unlabelled: list[Example], copies: int | None
) -> Lesson:
    kept, mixed = extra_rows(teacher, splits, unlabelled, copies, _COPIES)
    scores = soft_targets(teacher, splits.train, kept + mixed, _probabilities)
    return Lesson(with_best_labels(splits.train, kept + mixed, scores), scores[:, 1])


def _probabilities(answers: list[Row], _: list[str]) -> np.ndarray:
    return np.array([[1 - answer["score"], answer["score"]] for answer in answers], np.float32)
