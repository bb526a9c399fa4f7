"""A teacher's answers, as training rows and targets for its student."""

from dataclasses import replace
from typing import Any

import numpy as np

from tfshorttext.data.examples import Example, Examples, Span
from tfshorttext.training.progress import progress_bar
from tfshorttext.workflows.lexicons import lexicon_words
from tfshorttext.workflows.trained_model import Model

Answer = dict[str, Any]

# The true label's share of a training row's target.
_GOLD_SHARE = 0.3
# A teacher has learnt its training rows, so on many its answers are not worth the wait.
_MOST_ASKED_AGAIN = 25_000
_RESCALINGS = 3
_CHUNK = 1024


def teach(
    teacher: Model, train: Examples, unlabelled: list[Example], copies: list[Example]
) -> tuple[Examples, np.ndarray | None]:
    """All the rows with labels, and the teacher's probabilities. Slots are taught as spans."""
    extra = unlabelled + copies
    if teacher.task == "slots":
        return _with_spans(teacher, train, extra), None
    labels = sorted({row.label for row in train.rows if row.label})
    real = len(train)
    scores = np.zeros((real + len(extra), len(labels)), np.float32)
    scores[np.arange(real), np.searchsorted(labels, [r.label or "" for r in train.rows])] = 1
    first = real if extra and real > _MOST_ASKED_AGAIN else 0
    scores[first:real] *= _GOLD_SHARE
    answers = _probabilities(_ask(teacher, train.rows[first:] + extra), labels)
    scores[first:] += answers * (1 - scores[first:].sum(axis=1, keepdims=True))
    if teacher.task == "classification" and copies:
        scores[-len(copies) :] = match_shares(scores[-len(copies) :], scores[: -len(copies)])
    best = scores[real:].argmax(axis=1)
    rows = [replace(row, label=labels[i]) for row, i in zip(extra, best, strict=True)]
    targets = scores[:, 1] if teacher.task == "similarity" else scores
    return train.with_rows(train.rows + rows), targets


def match_shares(scores: np.ndarray, real: np.ndarray) -> np.ndarray:
    """Rescale probabilities until each label has about the share that it has in `real`.

    A teacher puts garbled copies under its catch-all label, which the student would then favour.
    """
    for _ in range(_RESCALINGS):
        scores = scores * (real.mean(axis=0) / scores.mean(axis=0))
        scores /= scores.sum(axis=1, keepdims=True)
    return scores


def _with_spans(teacher: Model, train: Examples, extra: list[Example]) -> Examples:
    rows = [
        replace(
            row,
            label=answer.get("label"),
            spans=tuple(Span(s["name"], s["start"], s["end"]) for s in answer["slots"]),
        )
        for row, answer in zip(extra, _ask(teacher, extra), strict=True)
    ]
    lexicons = lexicon_words(teacher.path) if teacher.path else {}
    for name, words in train.lexicons.items():
        lexicons.setdefault(name, []).extend(words)
    return replace(train, rows=train.rows + rows, lexicons=lexicons)


def _ask(teacher: Model, rows: list[Example]) -> list[Answer]:
    answers: list[Answer] = []
    with progress_bar("Asking the teacher", len(rows), "row") as bar:
        for start in range(0, len(rows), _CHUNK):
            answers += teacher.predict_rows(rows[start : start + _CHUNK])
            bar.update(len(answers) - bar.n)
    return answers


def _probabilities(answers: list[Answer], labels: list[str]) -> np.ndarray:
    if "score" in answers[0]:
        return np.array([[1 - a["score"], a["score"]] for a in answers], np.float32)
    scores = np.full((len(answers), len(labels)), 1e-6, np.float32)
    places = {label: index for index, label in enumerate(labels)}
    for row, answer in zip(scores, answers, strict=True):
        for label, score in zip(answer["top_labels"], answer["top_scores"], strict=True):
            if label in places:
                row[places[label]] = score
    return scores / scores.sum(axis=1, keepdims=True)
