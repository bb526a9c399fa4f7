"""Logistic regression over n-grams and sentence vectors, for a few thousand rows at most."""

import warnings
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.linalg import cholesky, solve, solve_triangular
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from tfshorttext.models.linear_classifier import LinearWeights
from tfshorttext.tasks.classification.counting import rarities, unit_rows

# Of a row's squared length, this much is its sentence vector and the rest is its n-grams.
_SEMANTIC_SHARE = 0.65
# A direction is halved in weight if a label's rows vary along it this many times the average.
_HALVING_VARIANCE = 7.0


class Rows(NamedTuple):
    # [rows, n-grams], and [rows, width]. The width is 0 without an encoder.
    counts: sparse.csr_array
    vectors: np.ndarray

    def take(self, rows: np.ndarray) -> "Rows":
        return Rows(self.counts[rows], self.vectors[rows])


def regress(
    rows: Rows, gold: np.ndarray, weights: np.ndarray, emphasis: np.ndarray, labels: int, c: float
) -> LinearWeights:
    """`weights` are the rows', `emphasis` the n-grams', and a lower `c` regularises more.

    There are far more n-grams than rows, so it is solved in the space that the rows span.
    """
    rarity, centre = rarities(rows.counts) * emphasis, rows.vectors.mean(axis=0)
    lexical, semantic = scaled(rows, rarity, centre)
    share = _SEMANTIC_SHARE if len(centre) else 0.0
    telling = _discount_wording(semantic, gold) if len(centre) else semantic
    kernel = (1 - share) * (lexical @ lexical.T).toarray() + share * telling @ semantic.T
    root = cholesky(kernel + 1e-3 * np.eye(len(gold), dtype=np.float32), lower=True)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        model = LogisticRegression(C=c, fit_intercept=False, tol=0.02 / len(gold), max_iter=60)
        slopes = model.fit(root, gold, weights).coef_
    if len(model.classes_) == 2:
        slopes = np.concatenate([-slopes, slopes]) / 2
    by_row = np.zeros((len(gold), labels), np.float32)
    by_row[:, model.classes_] = solve_triangular(root.T, slopes.T)
    by_ngram, by_dimension = (1 - share) * (lexical.T @ by_row), share * (telling.T @ by_row)
    return LinearWeights(rarity, by_ngram, centre, by_dimension, np.zeros(labels, np.float32))


def _discount_wording(vectors: np.ndarray, gold: np.ndarray) -> np.ndarray:
    """The vectors, shrunk along the directions in which rows of one label differ.

    Those carry length and tone. Each row's product with its original still averages 1.
    """
    within = vectors.copy()
    for label in np.unique(gold):
        within[gold == label] -= vectors[gold == label].mean(axis=0)
    scatter = within.T @ within
    scatter[np.diag_indices_from(scatter)] += _HALVING_VARIANCE * scatter.diagonal().mean() + 1e-6
    shrunk = solve(scatter, vectors.T, assume_a="pos").T
    return shrunk / max(np.sum(shrunk * vectors) / len(vectors), 1e-12)


def logits_of(rows: Rows, weights: LinearWeights) -> np.ndarray:
    lexical, semantic = scaled(rows, weights.rarities, weights.centre)
    logits = lexical @ weights.by_ngram + semantic @ weights.by_dimension + weights.offsets
    return logits.astype(np.float32)


def scaled(
    rows: Rows, rarity: np.ndarray, centre: np.ndarray
) -> tuple[sparse.csr_array, np.ndarray]:
    vectors = rows.vectors - centre
    return unit_rows(rows.counts, rarity), normalize(vectors) if len(centre) else vectors
