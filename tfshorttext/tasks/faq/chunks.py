"""Bound the memory of work that grows with the square of a batch's longest text."""

from collections.abc import Callable

import tensorflow as tf


def in_chunks(
    function: Callable[[tf.Tensor], tf.Tensor], lengths: tf.Tensor, size: int, width: int
) -> tf.Tensor:
    """[rows, width]: `function` of at most `size` row numbers at a time, shortest rows first."""
    count = tf.size(lengths)
    order = tf.math.top_k(-lengths, count).indices

    def step(start: tf.Tensor, results: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        rows = order[start : start + size]
        return start + size, tf.tensor_scatter_nd_update(results, rows[:, None], function(rows))

    first = tf.constant(0), tf.zeros([count, width])
    # Chunks that ran side by side would add up their memory again.
    return tf.while_loop(lambda start, _: start < count, step, first, parallel_iterations=1)[1]
