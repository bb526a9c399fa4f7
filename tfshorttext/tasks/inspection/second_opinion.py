"""How likely each row's label is to be wrong, by models that did not see the row."""

import warnings
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit, softmax
from sklearn.svm import LinearSVC

from tfshorttext.data.duplicates import sentences
from tfshorttext.data.examples import Example

_ROUNDS = 2
# The judges are weighed on at most this many scores.
_BLENDED = 400_000
# The share of wrong labels that is assumed where the rows cannot tell, and its bounds.
_USUAL_NOISE, _NOISE_BOUNDS = 0.1, (0.01, 0.45)


class Labelling(NamedTuple):
    labels: list[str]
    gold: np.ndarray
    # Numbers that a row shares with its copies.
    copies: np.ndarray
    # From how far each row is trusted, to several judges' scores: [judges, rows, labels].
    judge: Callable[[np.ndarray], np.ndarray]
    encoder: str | None = None


class Opinion(NamedTuple):
    # [rows, labels]: each label's probability by the text alone.
    chances: np.ndarray
    # [rows]: the probability that the given label is wrong.
    wrong: np.ndarray


def second_opinion(labelling: Labelling) -> Opinion:
    """In the second round, a row counts for as much as its label is trusted."""
    gold = labelling.gold
    # Nothing can speak for the label of a row that is the only one to have it.
    distinct = gold[np.unique(labelling.copies, return_index=True)[1]]
    alone = np.bincount(distinct)[gold] == 1
    wrong = np.zeros(len(gold))
    for _ in range(_ROUNDS):
        scores = labelling.judge(np.maximum(1 - wrong, 1e-3))
        weights, noise = _blend(scores, gold, np.flatnonzero(~alone))
        chances = softmax(np.tensordot(weights, scores, 1), axis=1)
        own = chances[np.arange(len(gold)), gold]
        own = np.where(alone, np.maximum(own, 1 - chances.max(axis=1)), own)
        as_right, as_wrong = _likelihoods(own, noise, len(labelling.labels))
        wrong = as_wrong / (as_right + as_wrong)
    return Opinion(chances, wrong)


def numbered(rows: Sequence[Example]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The first three fields of a `Labelling`."""
    labels = sorted({row.label or "" for row in rows})
    ids = {label: index for index, label in enumerate(labels)}
    seen: dict[Hashable, int] = {}
    copies = [seen.setdefault((sentences(row), row.label), len(seen)) for row in rows]
    return labels, np.array([ids[row.label or ""] for row in rows]), np.array(copies)


def folds_of(gold: np.ndarray, copies: np.ndarray, count: int) -> list[np.ndarray]:
    """Flags for the rows that each fold holds out. Every label is spread, and copies are not."""
    firsts = np.unique(copies, return_index=True)[1]
    order = np.lexsort((np.random.default_rng(0).random(len(firsts)), gold[firsts]))
    count = min(count, len(firsts))
    fold = np.argsort(order) % count
    return [fold[copies] == index for index in range(count)]


def svm_scores(
    learnt: Any, gold: np.ndarray, trust: np.ndarray, asked: Any, labels: int, c: float
) -> np.ndarray:
    """[asked, labels]: a linear SVM's decisions. A label that it never saw gets -1."""
    scores = np.full((asked.shape[0], labels), -1, np.float32)
    if len(np.unique(gold)) > 1:
        with warnings.catch_warnings(action="ignore"):
            svm = LinearSVC(C=c, dual=True, tol=0.05, max_iter=30, random_state=0)
            found = svm.fit(learnt, gold, trust).decision_function(asked)
        scores[:, svm.classes_] = found if found.ndim == 2 else np.stack([-found, found], axis=1)
    return scores


def _likelihoods(own: np.ndarray, noise: float, labels: int) -> tuple[np.ndarray, np.ndarray]:
    """Of the given label, as the true one and as a slip from any other."""
    return (1 - noise) * own, noise * np.maximum(1 - own, 0) / (labels - 1)


def _blend(scores: np.ndarray, gold: np.ndarray, usable: np.ndarray) -> tuple[np.ndarray, float]:
    """The judges' weights, and the share of wrong labels, that best explain the given labels."""
    judges, _, labels = scores.shape
    at = np.random.default_rng(0).permutation(usable)[: max(_BLENDED // labels, 500)]
    scores, given = scores[:, at].astype(np.float64), (np.arange(len(at)), gold[at])

    def cost(line: np.ndarray) -> float:
        own = softmax(np.tensordot(line[:-1], scores, 1), axis=1)[given]
        fit = np.log(np.add(*_likelihoods(own, expit(line[-1]), labels))).sum()
        # The priors keep a few rows from making every verdict certain.
        prior = 0.02 * np.sum(line[:-1] ** 2) + 2 * (line[-1] - logit(_USUAL_NOISE)) ** 2
        return (prior - fit) / len(at)

    start = [*[1.0] * judges, logit(_USUAL_NOISE)]
    bounds = [*[(0, None)] * judges, logit(_NOISE_BOUNDS)]
    line = minimize(cost, start, bounds=bounds, options={"maxiter": 25}).x
    return line[:-1].astype(np.float32), float(expit(line[-1]))
