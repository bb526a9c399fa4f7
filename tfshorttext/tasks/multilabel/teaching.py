"""What a multi-label model's student learns from."""

from dataclasses import replace

import numpy as np

from tfshorttext.data.examples import Example, Splits
from tfshorttext.tasks.answerer import Answerer
from tfshorttext.tasks.classification.teaching import COPIES, student_settings
from tfshorttext.tasks.hierarchy.tree import Tree
from tfshorttext.tasks.multilabel.answers import scores_by_label
from tfshorttext.tasks.multilabel.scorer import label_flags
from tfshorttext.tasks.teaching import Lesson, ask, extra_rows, sorted_labels


def teach(
    teacher: Answerer, splits: Splits, unlabelled: list[Example], copies: int | None
) -> Lesson:
    """Training rows keep their own labels, and the other rows get the teacher's scores."""
    kept, mixed = extra_rows(teacher, splits, unlabelled, copies, COPIES)
    answers = ask(teacher, extra := kept + mixed)
    taught = [
        replace(row, labels=tuple(sorted(answer["labels"])))
        for row, answer in zip(extra, answers, strict=True)
    ]
    train = splits.train.with_rows(splits.train.rows + taught)
    tree = Tree(sorted_labels(train))
    targets = label_flags(train.rows, tree).astype(np.float32)
    for target, answer in zip(targets[len(splits.train) :], answers, strict=True):
        for label, score in scores_by_label(answer).items():
            if label in tree.ids:
                target[tree.ids[label]] = score
    return Lesson(train, targets, student_settings(len(splits.train), len(extra)))
