"""One linear SVM for each label, over n-grams and perhaps sentence vectors."""

import warnings

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from tfshorttext.models.linear_classifier import LinearWeights
from tfshorttext.tasks.classification.counting import rarities
from tfshorttext.tasks.classification.regression import Rows, scaled

# The inverse regularisation.
_C = 2.0
# For each row with a label, up to this many more are made by joining two.
_JOINED = 0.5


def fit_svms(rows: Rows, gold: np.ndarray, emphasis: np.ndarray | float = 1.0) -> LinearWeights:
    """`gold` is [rows, labels], and `emphasis` weighs the n-grams."""
    rarity, centre = rarities(rows.counts) * emphasis, rows.vectors.mean(axis=0)
    rows, gold = _with_joined(rows, gold)
    matrix = sparse.hstack(list(map(sparse.csr_array, scaled(rows, rarity, centre))), "csr", float)
    slopes = np.zeros((matrix.shape[1], gold.shape[1]), np.float32)
    # A label that every row has, or none, leaves nothing to separate.
    offsets = np.where(gold[0], 1, -1).astype(np.float32)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        for label in np.flatnonzero(gold.any(axis=0) & ~gold.all(axis=0)):
            svm = LinearSVC(C=_C, dual=True, tol=0.1, max_iter=50, random_state=0)
            svm.fit(matrix, gold[:, label])
            slopes[:, label], offsets[label] = svm.coef_[0], svm.intercept_[0]
    by_ngram, by_dimension = np.split(slopes, [len(rarity)])
    return LinearWeights(rarity.astype(np.float32), by_ngram, centre, by_dimension, offsets)


def _with_joined(rows: Rows, gold: np.ndarray) -> tuple[Rows, np.ndarray]:
    """Two messages in one have the labels of both. Data that is mostly such needs no more."""
    labelled = np.flatnonzero(sizes := gold.sum(axis=1))
    plain = np.sum(sizes[labelled] == sizes[labelled].min(initial=gold.shape[1]))
    count = int(np.clip(2 * plain - len(labelled), 0, _JOINED * len(labelled)))
    one, other = np.random.default_rng(0).choice(labelled, (2, count))
    counts = sparse.vstack([rows.counts, rows.counts[one] + rows.counts[other]], "csr")
    vectors = np.vstack([rows.vectors, (rows.vectors[one] + rows.vectors[other]) / 2])
    return Rows(counts, vectors), np.vstack([gold, gold[one] | gold[other]])
