"""LBMA's support vector machine: fitted by scikit-learn, applied in the graph."""

import keras
import numpy as np
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVC

from tfshorttext.layers import RBFKernelSVM

FOLDS = 5
# An exact SVM's time grows at least with the square of its rows.
_MOST_ROWS = 5000
# A wide kernel: far from its support vectors, a narrow one falls back to its intercept.
_GAMMA = 0.05
# Standardising a nearly constant feature would magnify its rounding errors.
_LEAST_SCALE = 0.02


def has_enough(same: np.ndarray) -> bool:
    return min(same.sum(), (~same).sum()) >= FOLDS


def fit_svm(
    inputs: np.ndarray, same: np.ndarray, seed: int
) -> tuple[keras.Model, np.ndarray, np.ndarray]:
    """The SVM as a Keras model, the rows that it took, and their cross-validated values."""
    rng = np.random.default_rng(seed)
    classes = (rng.permutation(np.flatnonzero(same == flag)) for flag in (False, True))
    share = _MOST_ROWS / len(same)
    rows = np.concatenate([at[: max(int(share * len(at)), FOLDS)] for at in classes])
    mean, scale = inputs.mean(axis=0), np.maximum(inputs.std(axis=0), _LEAST_SCALE)
    scaled, same, gamma = (inputs[rows] - mean) / scale, same[rows], _GAMMA / inputs.shape[1]
    svm = SVC(gamma=gamma, class_weight="balanced")
    folds = min(FOLDS, same.sum(), (~same).sum())
    values = cross_val_predict(svm, scaled, same, cv=int(folds), method="decision_function")
    svm.fit(scaled, same)
    layer = RBFKernelSVM.from_arrays(
        svm.support_vectors_, svm.dual_coef_, svm.intercept_, gamma, mean, scale
    )
    evidence = keras.Input(inputs.shape[1:], name="evidence")
    return keras.Model(evidence, layer(evidence)), rows, values.astype(np.float32)
