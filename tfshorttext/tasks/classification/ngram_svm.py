"""What counting and a linear SVM know of n-grams, put into a network's bag of them."""

import logging
import warnings

import keras
import numpy as np
from scipy import sparse

from tfshorttext.models.parts import LOGITS, NGRAM_VECTORS
from tfshorttext.tasks.classification.counting import rarities, unit_rows

log = logging.getLogger("tfshorttext")

# Keeps n-grams that favour no label from vanishing.
_LEAST_INFORMATION = 0.05
# The SVM holds every row's n-grams at once, so this bounds its memory.
_MOST_SVM_ROWS = 300_000


def ngram_weights(counts: sparse.csr_array, gold: np.ndarray) -> np.ndarray:
    """The geometric mean of an n-gram's rarity and of what it says about the label.

    The first is its IDF. The second is the divergence of its labels from the labels at large,
    as if it had also occurred once with those.
    """
    rows, size = counts.shape
    prior, seen = np.bincount(gold) / rows, counts.sum(axis=0) + 1
    by_label = (counts.T @ sparse.csr_array((np.ones(rows), (np.arange(rows), gold)))).tocoo()
    ngram, expected = by_label.row, prior[by_label.col]
    share = (by_label.data + expected) / seen[ngram]
    present = np.bincount(ngram, share * np.log(share / expected), size)
    absent = (np.bincount(ngram, expected, size) - 1) * np.log(seen) / seen
    return np.sqrt(rarities(counts) * (present + absent + _LEAST_INFORMATION)).astype(np.float32)


def add_svm(
    network: keras.Model,
    counts: sparse.csr_array,
    weights: np.ndarray,
    gold: np.ndarray,
    strength: float,
    by_label: np.ndarray,
) -> None:
    """Add `strength` times a linear SVM's decisions to the logits, if the bag is wide enough.

    The bag reaches the logits through one matrix, so the SVM fits into its vectors at no cost.
    """
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    table, head = network.get_layer(NGRAM_VECTORS).embeddings, network.get_layer(LOGITS)
    if not 1 < head.units <= table.shape[1]:
        log.info(f"Skipping the linear SVM: {head.units:,} labels do not fit into ngram_dim.")
        return
    if len(gold) > _MOST_SVM_ROWS:
        log.info(f"Skipping the linear SVM, which takes at most {_MOST_SVM_ROWS:,} rows.")
        return
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        svm = LinearSVC(dual=True, tol=0.01, max_iter=100, random_state=0)
        svm.fit(unit_rows(counts, weights), gold, by_label[gold])
    slopes, offsets = strength * svm.coef_, strength * svm.intercept_
    if head.units == 2:
        slopes, offsets = np.concatenate([-slopes, slopes]), np.concatenate([-offsets, offsets])
    # Softmax ignores what all logits share, so training leaves that direction too weak to invert.
    kernel = head.kernel.numpy()[-table.shape[1] :].astype(np.float64)
    inverse = np.linalg.pinv(kernel - kernel.mean(axis=1, keepdims=True), 1e-4)
    table.assign_add(slopes.T @ inverse)
    head.bias.assign_add(offsets)
