"""Each label's calibrated score, and the score from which it is given: fitted on held-out rows."""

import numpy as np
import tensorflow as tf
from scipy.optimize import minimize
from scipy.special import expit

from tfshorttext.tasks.classification.confidence import TOP_K
from tfshorttext.tasks.hierarchy.tree import Tree
from tfshorttext.training.table import Batch

# A label with fewer held-out rows than this shares the common threshold.
_OWN_THRESHOLD_FROM = 20
_CUTS = np.linspace(0.25, 0.65, 17)
# Messages on other topics count as this share of the held-out rows.
_STRAY_SHARE = 0.1
# The weights of a logit, of its gap to the text's highest, and the bias, for want of evidence.
_USUAL = np.array([2.0, 1.0, 1.0])


class Thresholds(tf.Module):
    """A label's score rises with its logit, and falls with that logit's gap to the highest."""

    def __init__(self, tree: Tree, logits: np.ndarray, gold: np.ndarray, strays: np.ndarray):
        super().__init__()
        self.tree, self.names = tree, tf.constant(tree.nodes)
        self.spread = max(float(np.abs(logits).mean()), 1e-3)
        weights = np.repeat([1, _STRAY_SHARE * len(gold) / len(strays)], [len(gold), len(strays)])
        every = np.concatenate([logits, strays]) / self.spread
        self.line = _calibration(every, np.pad(gold, [(0, len(strays)), (0, 0)]), weights)
        self.fit_cuts(self.scores(tf.constant(logits)).numpy(), gold)

    def fit_cuts(self, scores: np.ndarray, gold: np.ndarray) -> None:
        self.cuts = _cuts(scores, gold)

    def scores(self, logits: tf.Tensor) -> tf.Tensor:
        slope, of_gap, bias = self.line
        logits /= self.spread
        gaps = logits - tf.reduce_max(logits, axis=1, keepdims=True)
        return self.consistent(tf.sigmoid(slope * logits + of_gap * gaps + bias))

    def consistent(self, scores: tf.Tensor) -> tf.Tensor:
        """No label scores above its parent."""
        return self.tree.highest(scores) if self.tree.depth > 1 else scores

    def answer(self, scores: tf.Tensor, known: tf.Tensor) -> Batch:
        """`labels` come surest first, padded with "" to the batch's longest list."""
        chosen = (scores >= self.cuts) & known[:, None]
        if self.tree.depth > 1:
            chosen = self.tree.lowest_of(chosen)
        counts = tf.reduce_sum(tf.cast(chosen, tf.int32), axis=1)
        given, at = tf.math.top_k(tf.where(chosen, scores, 0), tf.maximum(tf.reduce_max(counts), 1))
        top_scores, top = tf.math.top_k(scores, min(TOP_K, len(self.cuts)))
        return {
            "labels": tf.where(given > 0, tf.gather(self.names, at), ""),
            "scores": given,
            "out_of_scope": counts == 0,
            "top_labels": tf.gather(self.names, top),
            "top_scores": top_scores,
        }


def best_micro_f1(logits: np.ndarray, gold: np.ndarray) -> float:
    """At whichever single threshold suits the logits best."""
    hits = np.cumsum(gold.ravel()[np.argsort(-logits, axis=None)])
    return float(np.max(2 * hits / (np.arange(1, gold.size + 1) + hits[-1])))


def _calibration(logits: np.ndarray, gold: np.ndarray, weights: np.ndarray) -> list[float]:
    gaps = logits - logits.max(axis=1, keepdims=True)
    inputs = np.stack([logits, gaps, np.ones_like(gaps)], dtype=float)

    def cost(line: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.tensordot(line, inputs, 1)
        loss = weights @ (np.logaddexp(0, odds) - gold * odds).sum(axis=1)
        slopes = np.tensordot(inputs, weights[:, None] * (expit(odds) - gold), 2)
        # The prior keeps a few rows with no mistakes from making every answer certain.
        return loss + np.sum((line - _USUAL) ** 2) / 2, slopes + line - _USUAL

    return minimize(
        cost, _USUAL, jac=True, bounds=[(0.1, None), (0, None), (None, None)]
    ).x.tolist()


def _cuts(scores: np.ndarray, gold: np.ndarray) -> np.ndarray:
    """Giving a label raises micro F1 if it is right more often than half of that F1.

    A row counts as right half by its label and half by its score, so one row moves no threshold.
    """
    even = best_micro_f1(scores, gold) / 2
    gains = (gold + scores) / 2 - even
    by_cut = np.stack([(gains * (scores >= cut)).sum(axis=0) for cut in _CUTS])
    # Among equally good cuts, the one nearest to the expected best.
    pull = 1e-3 * np.abs(_CUTS - even)
    shared, own = np.argmax(by_cut.sum(axis=1) - pull), np.argmax(by_cut - pull[:, None], axis=0)
    return _CUTS[np.where(gold.sum(axis=0) >= _OWN_THRESHOLD_FROM, own, shared)].astype(np.float32)
