"""From a pair's evidence to a calibrated score and a match: fitted here, applied in the graph."""

from collections.abc import Mapping
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVC

from tfshorttext.layers import RBFKernelSVM

FOLDS = 5
# An exact SVM's time grows at least with the square of its rows.
MOST_SVM_ROWS = 5000

# A wide kernel: far from its support vectors, a narrow one falls back to its intercept.
_GAMMA = 0.05
# Standardising a nearly constant feature would magnify its rounding errors.
_LEAST_SCALE = 0.02
_THRESHOLDS = np.linspace(0.05, 0.95, 91)
_BLUR = 0.05


def has_enough(same: np.ndarray) -> bool:
    return min(same.sum(), (~same).sum()) >= FOLDS


def fit_svm(evidence: np.ndarray, same: np.ndarray, seed: int) -> tuple[keras.Model, "Calibration"]:
    """The SVM as a Keras model, calibrated on cross-validated decision values."""
    rng = np.random.default_rng(seed)
    classes = (rng.permutation(np.flatnonzero(same == flag)) for flag in (False, True))
    share = MOST_SVM_ROWS / len(same)
    rows = np.concatenate([at[: max(int(share * len(at)), FOLDS)] for at in classes])
    mean, scale = evidence.mean(axis=0), np.maximum(evidence.std(axis=0), _LEAST_SCALE)
    scaled, same, gamma = (evidence[rows] - mean) / scale, same[rows], _GAMMA / evidence.shape[1]
    svm = SVC(gamma=gamma, class_weight="balanced")
    values = cross_val_predict(svm, scaled, same, cv=FOLDS, method="decision_function")
    svm.fit(scaled, same)
    layer = RBFKernelSVM.from_arrays(
        svm.support_vectors_, svm.dual_coef_, svm.intercept_, gamma, mean, scale
    )
    inputs = keras.Input(evidence.shape[1:], name="evidence")
    return keras.Model(inputs, layer(inputs)), Calibration(values[:, None], same)


class Calibration:
    """Platt scaling: from [rows, models] logits or decision values to the chance of a match."""

    def __init__(self, values: np.ndarray, same: np.ndarray) -> None:
        count = values.shape[1]

        def cost(line: np.ndarray) -> float:
            odds = values @ np.exp(line[:-1]) / count + line[-1]
            # The prior keeps the line near the plain mean when there is little to go by.
            return np.sum(np.logaddexp(0, odds) - same * odds) + 2 * np.sum(line**2)

        line = minimize(cost, np.zeros(count + 1), method="Powell").x.astype(np.float32)
        self.slopes, self.offset = np.exp(line[:-1]) / count, line[-1]

    def __call__(self, values: tf.Tensor) -> tf.Tensor:
        return tf.sigmoid(tf.reduce_sum(self.slopes * values, axis=1) + self.offset)


def guarded(probability: tf.Tensor, batch: Mapping[str, Any]) -> tf.Tensor:
    """A text matches itself, and texts that the model cannot read are judged by their overlap."""
    overlap = batch["lexical"][:, 2]
    return tf.where(batch["identical"], 1.0, tf.where(batch["readable"], probability, overlap))


def best_threshold(scores: np.ndarray, same: np.ndarray, metric: str) -> float:
    """The best by a blurred count of the matches, so that no few lucky rows decide it."""
    if not has_enough(same):
        return 0.5
    values = []
    for threshold in _THRESHOLDS:
        match = expit((scores - threshold) / _BLUR)
        hits, claimed = match[same].sum(), match.sum()
        values.append(hits / (claimed + same.sum()) if metric == "f1" else 2 * hits - claimed)
    return round(float(_THRESHOLDS[np.argmax(values)]), 2)
