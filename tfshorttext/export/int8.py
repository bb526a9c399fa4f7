"""Matrices of 8-bit integers, and products with them in ops that every TensorFlow has.

Both sides of a product are whole numbers, so float32 gives it exactly. `x86.py` can therefore put
an integer kernel in its place without changing an answer. TensorFlow's optimiser regroups chains
of `+`, `*` and `/` differently in the two graphs, so such chains use other ops for the same sums.
"""

from typing import Any

import numpy as np
import tensorflow as tf

_LARGEST = 127
_TINY = 1e-20
_EXPANDED = "expanded_int8"


class Int8Matrix(tf.Module):
    """A float matrix as integers, and the largest size in each line that runs along `axis`."""

    def __init__(self, matrix: np.ndarray, axis: int) -> None:
        super().__init__()
        self.axis = axis
        ranges = np.maximum(np.abs(matrix).max(axis, keepdims=True), _TINY)
        whole = np.rint(matrix * (_LARGEST / ranges))
        self.values = tf.Variable(whole.astype(np.int8), trainable=False)
        self.ranges = tf.Variable(ranges.ravel(), trainable=False)
        # The same integers as floats. It is saved empty, and filled by the first product.
        self.expanded = tf.Variable([], trainable=False, name=_EXPANDED, shape=tf.TensorShape(None))

    def floats(self) -> np.ndarray:
        return self.values.numpy() * np.expand_dims(self.ranges.numpy() / _LARGEST, self.axis)

    def rows(self, numbers: tf.Tensor) -> tf.Tensor:
        values = tf.cast(tf.gather(self.values, numbers), tf.float32)
        return values * (tf.gather(self.ranges, numbers) / _LARGEST)[..., None]


class Projector:
    """Matrices of one shape share a traced function, which lasts only as long as the first."""

    def __init__(self) -> None:
        product = tf.function(int8_product, autograph=False)

        def project(inputs: tf.Tensor, bias: Any, *matrix: Any) -> tf.Tensor:
            whole, largest = rounded(inputs, _LARGEST)
            return tf.nn.bias_add(product(whole, *matrix) * (largest / _LARGEST), bias)

        self._project = tf.function(project, autograph=False)

    def __call__(self, matrix: Int8Matrix, bias: tf.Variable, inputs: tf.Tensor) -> tf.Tensor:
        """`inputs @ matrix + bias`. A row is rounded on its own scale, whatever its batch."""
        return self._project(inputs, bias, matrix.values, matrix.ranges, matrix.expanded)


def rounded(values: tf.Tensor, limit: int) -> tuple[tf.Tensor, tf.Tensor]:
    """Whole numbers up to `limit`, and the size that it stands for, by line of the last axis."""
    # Two passes that only read are quicker than writing out the absolute values.
    high, low = (reduce(values, -1, keepdims=True) for reduce in (tf.reduce_max, tf.reduce_min))
    largest = tf.maximum(tf.maximum(high, -low), _TINY)
    return tf.math.rint(values * (limit / largest)), largest


def drop_expanded(root: tf.Module) -> None:
    """Empty the float copies under `root`, those of a loaded export too, so that none is saved."""
    for part in tf.train.TrackableView(root).descendants():
        if isinstance(part, tf.Variable) and _EXPANDED in part.name:
            part.assign([])


def int8_product(whole: Any, values: Any, ranges: Any, expanded: Any) -> tf.Tensor:
    """`x86.py` finds this function by its name, and relies on the order of its arguments."""

    def expand() -> tf.Tensor:
        floats = tf.cast(values, tf.float32)
        expanded.assign(floats)
        return floats

    # Not a test of its size, which the optimiser would take from the assignment.
    filled = tf.reduce_any(tf.math.is_finite(tf.reshape(expanded, [-1])[:1]))
    floats = tf.cond(filled, expanded.read_value, expand)
    scales = tf.math.divide_no_nan(ranges, tf.fill(tf.shape(ranges), float(_LARGEST)))
    return tf.math.multiply_no_nan(tf.matmul(whole, tf.reshape(floats, values.shape)), scales)
