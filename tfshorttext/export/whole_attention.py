"""Attention for an int8 encoder, whose result does not depend on a row's batch or padding.

Its two products are of whole numbers that float32 sums exactly, in whatever order. That is three
times as quick as float64, which is left with the softmax.
"""

import math

import tensorflow as tf

from tfshorttext.export.int8 import rounded

# float32 holds every whole number up to this.
_EXACT = 2**24
_LARGEST = 511
# What a query's weights add up to. It leaves room for each of them to be rounded up.
_TOTAL = 32_000


@tf.function(autograph=False)
def whole_attention(projected: tf.Tensor, hidden: tf.Tensor, heads: int) -> tf.Tensor:
    """`projected` has queries, keys and values side by side. `hidden` is added to the scores."""
    shape, width = tf.shape(projected), projected.shape[2] // 3
    size = width // heads
    limit = min(_LARGEST, math.isqrt(_EXACT // size))
    by_head = tf.reshape(projected, (shape[0], shape[1], 3, heads, size))
    whole, largest = rounded(tf.transpose(by_head, (2, 0, 3, 1, 4)), limit)
    query, key, value = tf.unstack(whole)
    of_query, of_key, of_value = tf.unstack(tf.cast(largest[..., 0], tf.float64) / limit)

    scores = tf.cast(tf.matmul(query, key, transpose_b=True), tf.float64)
    scores *= (of_query / math.sqrt(size))[..., None] * of_key[:, :, None]
    weights = tf.nn.softmax(scores + tf.cast(hidden, tf.float64)) * of_value[:, :, None]
    step = tf.reduce_sum(weights, axis=-1, keepdims=True) / _TOTAL
    weights = tf.cast(tf.math.rint(weights / step), tf.float32)
    attended = tf.matmul(weights, value) * tf.cast(step, tf.float32)
    return tf.reshape(tf.transpose(attended, (0, 2, 1, 3)), (shape[0], shape[1], width))
