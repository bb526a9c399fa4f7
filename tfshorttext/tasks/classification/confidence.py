"""Calibrated probabilities and the out-of-scope flag, fitted on dev and applied in the graph."""

import logging
from collections.abc import Sequence

import numpy as np
import tensorflow as tf
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from tfshorttext.data.examples import is_out_of_scope
from tfshorttext.training.inference import Arrays
from tfshorttext.training.table import Batch

log = logging.getLogger("tfshorttext")

TOP_K = 5

_MIN_OUT_OF_SCOPE_ROWS = 10
# In choosing the threshold, ten points of out-of-scope recall are worth one of in-scope accuracy.
_RECALL_WEIGHT = 0.1


class Confidence(tf.Module):
    """Turns a network's outputs into answers.

    A message is out of scope when two signs together are too weak: the probability of its best
    label, and how close its features are to that label's training examples. Softmax alone is
    often sure of itself far from any example.
    """

    def __init__(self, labels: Sequence[str], examples: Arrays, example_labels: np.ndarray) -> None:
        super().__init__()
        self.labels = tf.constant(labels)
        self.in_scope = np.array([not is_out_of_scope(label) for label in labels])
        self.centre = examples["features"].mean(axis=0)
        centroids = np.zeros((len(labels), len(self.centre)), np.float32)
        np.add.at(centroids, example_labels, examples["features"] - self.centre)
        self.centroids = tf.math.l2_normalize(centroids, axis=1)
        self.temperature, self.weights, self.threshold = 1.0, np.ones(2, np.float32), -np.inf

    def fit(self, dev: Arrays, gold: np.ndarray, outside: np.ndarray, false_alarms: float) -> None:
        """`gold` is -1 for a label that training lacks; `outside` flags out-of-scope rows."""
        self.temperature = _temperature(dev["logits"][gold >= 0], gold[gold >= 0])
        _, best, signs = self._signs({name: tf.constant(array) for name, array in dev.items()})
        right = best.numpy() == gold
        if right.sum() < 2:
            log.warning("Too few dev rows are right to set a threshold for out_of_scope.")
            return
        self.weights = 1 / np.maximum(signs.numpy()[~outside].std(axis=0), 1e-3)
        fits = signs.numpy() @ self.weights
        if outside.sum() >= _MIN_OUT_OF_SCOPE_ROWS:
            order = np.argsort(fits)
            gains = outside * _RECALL_WEIGHT / outside.sum() - right / (~outside).sum()
            cut = np.argmax(np.cumsum(gains[order]))
            self.threshold = float(fits[order][cut : cut + 2].mean())
        else:
            self.threshold = _lower_bound(fits[right], false_alarms)

    def __call__(self, outputs: Batch, known: tf.Tensor) -> Batch:
        scores, best, signs = self._signs(outputs)
        top_scores, top = tf.math.top_k(scores, min(TOP_K, len(self.in_scope)))
        weak = tf.reduce_sum(signs * self.weights, axis=1) < self.threshold
        out_of_scope = weak | ~known | (top[:, 0] != best)
        if not self.in_scope.all():
            best = tf.where(out_of_scope, int(np.argmin(self.in_scope)), best)
        return {
            "label": tf.gather(self.labels, best),
            "confidence": _pick(scores, best),
            "out_of_scope": out_of_scope,
            "top_labels": tf.gather(self.labels, top),
            "top_scores": top_scores,
        }

    def _signs(self, outputs: Batch) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
        """The probabilities, the best in-scope label, and the two signs that it fits."""
        scores = tf.nn.softmax(outputs["logits"] / self.temperature)
        best = tf.argmax(scores * self.in_scope.astype(np.float32), axis=1, output_type=tf.int32)
        chance = tf.clip_by_value(_pick(scores, best), 1e-4, 1 - 1e-4)
        direction = tf.math.l2_normalize(outputs["features"] - self.centre, axis=1)
        closeness = tf.reduce_sum(direction * tf.gather(self.centroids, best), axis=1)
        return scores, best, tf.stack([tf.math.log(chance / (1 - chance)), closeness], axis=1)


def _pick(scores: tf.Tensor, index: tf.Tensor) -> tf.Tensor:
    return tf.raw_ops.GatherV2(params=scores, indices=index, axis=1, batch_dims=1)


def _temperature(logits: np.ndarray, gold: np.ndarray) -> float:
    def cost(log_temperature: float) -> float:
        scaled = log_softmax(logits / np.exp(log_temperature), axis=1)
        # The prior keeps a small dev part with no mistakes from making every answer certain.
        return -scaled[np.arange(len(gold)), gold].sum() + 2 * log_temperature**2

    return float(np.exp(minimize_scalar(cost, bounds=(-3, 3), method="bounded").x))


def _lower_bound(values: np.ndarray, share: float) -> float:
    """A value that about `share` of new values fall below, even when there are few to go by."""
    if not share:
        return -np.inf
    if len(values) * share >= 1:
        return float(np.quantile(values, share, method="weibull"))
    from scipy.stats import t

    spread = values.std(ddof=1) * np.sqrt(1 + 1 / len(values))
    return float(min(values.mean() + t.ppf(share, len(values) - 1) * spread, values.min() - 1e-3))
