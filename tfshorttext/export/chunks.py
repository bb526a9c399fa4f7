"""Run an encoder over a batch a few rows at a time, inside the graph.

Rows of like length go together, so that one long text does not pad the others' attention. A small
chunk's values also stay in the processor's cache between ops.
"""

from collections.abc import Callable

import tensorflow as tf

# Padded tokens in a chunk.
_TOKENS = 512


def in_chunks(
    encode: Callable[[tf.Tensor, tf.Tensor], tf.Tensor],
    inputs: tf.Tensor,
    mask: tf.Tensor,
    pooled: bool,
) -> tf.Tensor:
    """`encode(inputs, mask)`, which keeps the shape of `inputs` or pools away its length."""
    count, length = tf.unstack(tf.shape(mask))
    ends = tf.reduce_max(tf.where(mask, tf.range(1, length + 1), 1), axis=1)
    ends, order = tf.math.top_k(ends, count)

    def step(start: tf.Tensor, outputs: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        width = ends[start]
        rows = order[start : start + tf.maximum(_TOKENS // width, 1)]
        own = encode(tf.gather(inputs, rows)[:, :width], tf.gather(mask, rows)[:, :width])
        if not pooled:
            own = tf.pad(own, [[0, 0], [0, length - width], [0, 0]])
        return start + tf.size(rows), tf.tensor_scatter_nd_update(outputs, rows[:, None], own)

    blank = tf.zeros_like(inputs[:, 0] if pooled else inputs)
    return tf.while_loop(lambda start, _: start < count, step, (0, blank), parallel_iterations=1)[1]
