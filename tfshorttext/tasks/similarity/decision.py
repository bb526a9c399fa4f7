"""From a pair's signals to a calibrated score and a match: fitted here, applied in the graph."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import keras
import numpy as np
import tensorflow as tf
from scipy.optimize import minimize
from scipy.special import expit, logit

from tfshorttext.tasks.rare_labels import has_rare_label, rare_offsets
from tfshorttext.tasks.similarity.settings import SimilaritySettings
from tfshorttext.tasks.similarity.svm import fit_svm, has_enough
from tfshorttext.tasks.similarity.words import PAIR_KINDS

# Arrays while fitting, and tensors in the graph. `Signals` in signals.py names them.
Columns = Mapping[str, Any]

_THRESHOLDS = np.linspace(0.05, 0.95, 91)
_BLUR = 0.05
_TRUSTS = (1.0, 0.8, 0.6, 0.4, 0.2, 0.0)
# What trusting the general score may cost on one kind of pair: a share of dev, and half a row.
_TOLERATED_SHARE, _TOLERATED_ROWS = 0.0002, 0.5
# How firmly the calibration expects each. A dev part's pairs share texts, so they overstate a need.
_EVEN_WEIGHTS, _NO_OFFSET, _NO_CLUES = 10, 20, 3
# The log likelihood that leaving a model out must gain.
_LEFT_OUT = 4


class Labelled(NamedTuple):
    columns: dict[str, np.ndarray]
    same: np.ndarray

    def take(self, rows: np.ndarray) -> "Labelled":
        return Labelled({name: own[rows] for name, own in self.columns.items()}, self.same[rows])


class Decision:
    """Everything that is fitted after the networks. The SVM learns from `svm_rows`, if any."""

    def __init__(
        self, settings: SimilaritySettings, dev: Labelled, svm_rows: Labelled | None, seed: int
    ) -> None:
        self.svm: keras.Model | None = None
        self.svm_alone = svm_rows is not None and settings.svm_alone
        fitted, svm_values = dev, None
        if svm_rows is not None:
            self.svm, rows, svm_values = fit_svm(svm_rows.columns["svm"], svm_rows.same, seed)
            fitted = svm_rows.take(rows)
        values = np.asarray(self._values(fitted.columns, svm_values))
        self.calibration = Calibration(values, fitted.columns["clues"], fitted.same)

        self.trust = np.zeros(len(PAIR_KINDS), np.float32)
        # The share of its score that a pair keeps when its words differ.
        self.kept = 0.0
        if self._favour_a_rare_class(dev) and settings.threshold_metric == "accuracy":
            # Accuracy is highest if the rare class is never given.
            self.threshold = settings.threshold or 0.5
        else:
            self.threshold = settings.threshold or best_threshold(
                self.scores(dev.columns).numpy(), dev.same, settings.threshold_metric
            )
        if "general" in dev.columns:
            labels = dev.same[dev.columns["differs"]]
            self.kept = float(min((labels.sum() + 0.1) / (len(labels) + 2), 0.9 * self.threshold))
            self._fit_trust(dev)

    def __call__(self, columns: Columns) -> dict[str, tf.Tensor]:
        return self.verdict(self.scores(columns))

    def verdict(self, scores: tf.Tensor) -> dict[str, tf.Tensor]:
        return {"score": scores, "match": scores >= self.threshold}

    def scores(self, columns: Columns) -> tf.Tensor:
        svm_values = None if self.svm is None else self.svm(columns["svm"])
        scores = self.calibration(self._values(columns, svm_values), columns["clues"])
        scores = tf.where(columns["readable"], scores, columns["overlap"])
        if "general" in columns:
            gain = tf.nn.relu(columns["general"] - scores) * tf.gather(self.trust, columns["kind"])
            scores = (scores + gain) * tf.where(columns["differs"], self.kept, 1.0)
        return tf.where(columns["identical"], 1.0, tf.where(columns["unjudged"], 0.0, scores))

    def _values(self, columns: Columns, svm_values: Any) -> tf.Tensor:
        values = [] if self.svm_alone else [columns["logits"]]
        return tf.concat(values + ([] if svm_values is None else [svm_values[:, None]]), axis=1)

    def _favour_a_rare_class(self, dev: Labelled) -> bool:
        """Raise its odds, if there is one."""
        gold = dev.same.astype(int)
        if not has_rare_label(gold, 2):
            return False
        odds = logit(np.clip(self.scores(dev.columns).numpy().astype(float), 1e-9, 1 - 1e-9))
        different, same = rare_offsets(gold, np.stack([0 * odds, odds], axis=1), gold)
        self.calibration.offset += np.float32(same - different)
        return True

    def _fit_trust(self, dev: Labelled) -> None:
        """Let the general score raise a pair's score as far as the dev rows do not object."""
        gains = []
        for trust in _TRUSTS:
            self.trust[:] = trust
            match = expit((self.scores(dev.columns).numpy() - self.threshold) / _BLUR)
            signed = np.where(dev.same, match, -match)
            gains.append(np.bincount(dev.columns["kind"], signed, len(PAIR_KINDS)))
        least = np.max(gains, axis=0) - _TOLERATED_SHARE * len(dev.same) - _TOLERATED_ROWS
        self.trust[:] = np.take(_TRUSTS, np.argmax(gains >= least, axis=0))


class Calibration:
    """Platt scaling of [rows, models] logits or decision values, with weights for the `clues`.

    Each clue speaks for a match, so no weight is negative. One that only offset another column
    on the dev rows would count against pairs that share more than any of those do.
    """

    def __init__(self, values: np.ndarray, clues: np.ndarray, same: np.ndarray) -> None:
        count = values.shape[1]
        # Even weights would give a useless model a say, so any one but the last may be left out.
        choices = [np.ones(count, bool), *~np.eye(count, dtype=bool)[:-1]]
        lines = (_fit_line(values, used, clues, same) for used in choices)
        _, self.slopes, self.offset = min(lines, key=lambda line: line[0])

    def __call__(self, values: tf.Tensor, clues: tf.Tensor) -> tf.Tensor:
        both = tf.concat([values, clues], axis=1)
        return tf.sigmoid(tf.reduce_sum(self.slopes * both, axis=1) + self.offset)


def _fit_line(
    values: np.ndarray, used: np.ndarray, clues: np.ndarray, same: np.ndarray
) -> tuple[float, np.ndarray, np.float32]:
    """The cost, slopes and offset of the best line through the clues and the `used` values."""
    own, count = values[:, used], used.sum()

    def cost(line: np.ndarray) -> float:
        odds = own @ np.exp(line[:count]) / count + clues @ line[count:-1] + line[-1]
        # The prior keeps the line near the plain mean when there is little to go by.
        scales, extra = line[:count], line[count:-1]
        prior = 2 * np.sum(scales**2) + _EVEN_WEIGHTS * np.sum((scales - scales.mean()) ** 2)
        prior += _NO_OFFSET * line[-1] ** 2 + _NO_CLUES * np.sum(extra**2)
        return np.sum(np.logaddexp(0, odds) - same * odds) + prior + _LEFT_OUT * np.sum(~used)

    free = [(None, None)]
    bounds = free * count + [(0, None)] * clues.shape[1] + free
    best = minimize(cost, np.zeros(len(bounds)), method="L-BFGS-B", bounds=bounds)
    line, slopes = best.x.astype(np.float32), np.zeros(len(used), np.float32)
    slopes[used] = np.exp(line[:count]) / count
    return best.fun, np.append(slopes, line[count:-1]), line[-1]


def best_threshold(scores: np.ndarray, same: np.ndarray, metric: str) -> float:
    """The best by a blurred count of the matches, so that no few lucky rows decide it.

    A calibrated score is most accurate at 0.5, so another threshold must gain more than by chance.
    """
    if not has_enough(same):
        return 0.5
    values = []
    for threshold in _THRESHOLDS:
        match = expit((scores - threshold) / _BLUR)
        hits, claimed = match[same].sum(), match.sum()
        chance = np.sqrt(abs(claimed - expit((scores - 0.5) / _BLUR).sum()))
        gain = 2 * hits - claimed - chance
        values.append(hits / (claimed + same.sum()) if metric == "f1" else gain)
    return round(float(_THRESHOLDS[np.argmax(values)]), 2)
