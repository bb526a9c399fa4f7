"""Calibrated probabilities and the out-of-scope flag: fitted on held-out rows, run in the graph."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import tensorflow as tf
from scipy.optimize import minimize, minimize_scalar
from scipy.special import log_softmax

from tfshorttext.data.examples import is_out_of_scope
from tfshorttext.tasks.classification.scope import best_in_scope, pick
from tfshorttext.tasks.rare_labels import share_weights
from tfshorttext.training.inference import Arrays
from tfshorttext.training.table import Batch

log = logging.getLogger("tfshorttext")

TOP_K = 5


class SignWeights(NamedTuple):
    """One weight for each of `scope.SIGNS`, and how much of the topic is enough."""

    # The signs of the label. The first two count in units of a typical right answer's strength.
    strength: float
    margin: float
    closeness: float
    # The signs of the topic.
    topic: float
    phrasing: float
    known: float
    wording: float
    subject: float
    # A message that is on the topic, but fits no label, must not pass on the topic's signs. So
    # their sum stops counting at this quantile of the right answers' sums.
    enough: float


WITH_SENTENCE_VECTORS = SignWeights(0.0, 1.0, 0.0, 0.6, 0.5, 0.3, 0.0, 0.0, enough=0.1)
WITH_NGRAMS_ALONE = SignWeights(0.5, 0.5, 0.3, 0.0, 0.5, 0.5, 0.25, 0.0, enough=0.25)
# A trained network's features have forgotten other topics, but its many rows know their words.
WITH_A_NETWORK = SignWeights(1.0, 0.0, 0.25, 0.0, 1.0, 1.0, 0.5, 0.5, enough=1.0)
_OF_THE_LABEL = 3
# A label's strength counts only up to this, or a familiar turn of phrase would outweigh the topic.
_FULL_STRENGTH = 1.0
_MIN_OUT_OF_SCOPE_ROWS = 10
# In choosing the threshold, ten points of out-of-scope recall are worth one of in-scope accuracy.
_RECALL_WEIGHT = 0.1
# The threshold need be no higher than it takes to flag this share of an unknown label's messages.
_STRAYS_FLAGGED = 0.95


class Verdict(NamedTuple):
    """Each label's probability, the best in-scope label, and whether the message fits none."""

    scores: tf.Tensor
    best: tf.Tensor
    out_of_scope: tf.Tensor


class Confidence(tf.Module):
    """A message is out of scope when the weighted sum of its signs is below a threshold."""

    def __init__(self, labels: Sequence[str], weights: SignWeights) -> None:
        super().__init__()
        self.labels = tf.constant(labels)
        self.in_scope = in_scope_flags(labels)
        self.weights, self.enough = np.array(weights[:-1], np.float32), weights.enough
        self.full_topic = np.inf
        self.temperature, self.typical_strength, self.threshold = 1.0, 1.0, -np.inf
        # How far each label's threshold lies below the common one.
        self.allowances = np.zeros(len(labels), np.float32)

    def fit(self, held: Arrays, gold: np.ndarray, outside: np.ndarray, false_alarms: float) -> None:
        """`held` is from `Scope.evidence`. `gold` is -1 for a label that training lacks."""
        self.temperature = _temperature(held["logits"][gold >= 0], gold[gold >= 0])
        right = best_in_scope(held["logits"], self.in_scope).numpy() == gold
        if right.sum() < 2:
            log.warning("Too few held-out rows are right to set a threshold for out_of_scope.")
            return
        self.typical_strength = max(float(np.median(held["signs"][right, 0])), 1e-3)
        signs = self._scaled(held["signs"]).numpy()
        if outside.sum() >= _MIN_OUT_OF_SCOPE_ROWS:
            self.weights = _refit(self.weights, signs[right], signs[outside])
            self.threshold = _best_cut(signs @ self.weights, right, outside)
            log.info(f"Set the out-of-scope threshold on {outside.sum():,} out-of-scope rows.")
        elif false_alarms:
            topics = signs[right, _OF_THE_LABEL:] @ self.weights[_OF_THE_LABEL:]
            self.full_topic = float(np.quantile(topics, self.enough))
            own, strays = (self._total(held[name][right]) for name in ("signs", "stray_signs"))
            # Rows made from one template fit far better than any real message will.
            enough = float(np.quantile(strays, _STRAYS_FLAGGED))
            self.threshold = min(_lower_bound(own.numpy(), false_alarms), enough)
        else:
            log.info("false_alarms is 0, so only unreadable messages are flagged out_of_scope.")
        # Training saw few of a rare label's words, so its right answers fit less well.
        rare = share_weights(gold[gold >= 0], len(self.in_scope)) > 1
        self.allowances[rare] = self._total(held["signs"][right]).numpy().std()

    def judge(self, logits: tf.Tensor, signs: tf.Tensor, known: tf.Tensor | bool) -> Verdict:
        best = best_in_scope(logits, self.in_scope)
        weak = self._total(signs) < tf.gather(np.float32(self.threshold) - self.allowances, best)
        outdone = tf.reduce_max(logits, axis=1) > pick(logits, best)
        flagged = weak | outdone | tf.logical_not(known)
        return Verdict(tf.nn.softmax(logits / self.temperature), best, flagged)

    def answer(self, verdict: Verdict) -> Batch:
        scores, best, out_of_scope = verdict
        top_scores, top = tf.math.top_k(scores, min(TOP_K, len(self.in_scope)))
        if not self.in_scope.all():
            best = tf.where(out_of_scope, int(np.argmin(self.in_scope)), best)
        return {
            "label": tf.gather(self.labels, best),
            "confidence": pick(scores, best),
            "out_of_scope": out_of_scope,
            "top_labels": tf.gather(self.labels, top),
            "top_scores": top_scores,
        }

    def _total(self, signs: tf.Tensor) -> tf.Tensor:
        weighted = self._scaled(signs) * self.weights
        topic = tf.minimum(tf.reduce_sum(weighted[:, _OF_THE_LABEL:], axis=1), self.full_topic)
        return tf.reduce_sum(weighted[:, :_OF_THE_LABEL], axis=1) + topic

    def _scaled(self, signs: tf.Tensor) -> tf.Tensor:
        of_label = tf.minimum(signs[:, :2] / self.typical_strength, _FULL_STRENGTH)
        return tf.concat([of_label, signs[:, 2:]], axis=1)


def in_scope_flags(labels: Sequence[str]) -> np.ndarray:
    return np.array([not is_out_of_scope(label) for label in labels])


def _temperature(logits: np.ndarray, gold: np.ndarray) -> float:
    def cost(log_temperature: float) -> float:
        scaled = log_softmax(logits / np.exp(log_temperature), axis=1)
        # The prior keeps a few rows with no mistakes from making every answer certain.
        return -scaled[np.arange(len(gold)), gold].sum() + 2 * log_temperature**2

    return float(np.exp(minimize_scalar(cost, bounds=(-3, 3), method="bounded").x))


def _refit(usual: np.ndarray, inside: np.ndarray, outside: np.ndarray) -> np.ndarray:
    """The weights that best tell real out-of-scope rows apart, held near the usual ones."""

    def cost(line: np.ndarray) -> float:
        weights, bias = line[:-1], line[-1]
        losses = (
            np.logaddexp(0, -side * 8 * (part @ weights + bias)).mean() for part, side in sides
        )
        return min(len(inside), len(outside)) * sum(losses) + 2 * np.sum((weights - usual) ** 2)

    sides = (inside, 1), (outside, -1)
    bounds = [(0, None)] * len(usual) + [(None, None)]
    return minimize(cost, np.append(usual, -1.0), bounds=bounds).x[:-1].astype(np.float32)


def _best_cut(fits: np.ndarray, right: np.ndarray, outside: np.ndarray) -> float:
    order = np.argsort(fits)
    gains = outside * _RECALL_WEIGHT / outside.sum() - right / (~outside).sum()
    cut = np.argmax(np.cumsum(gains[order]))
    return float(fits[order][cut : cut + 2].mean())


def _lower_bound(values: np.ndarray, share: float) -> float:
    """A value that about `share` of new values fall below, even when there are few to go by."""
    if len(values) * share >= 1:
        return float(np.quantile(values, share, method="weibull"))
    from scipy.stats import t

    spread = values.std(ddof=1) * np.sqrt(1 + 1 / len(values))
    return float(min(values.mean() + t.ppf(share, len(values) - 1) * spread, values.min() - 1e-3))
