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

    def step(start: tf.Tensor, parts: tf.TensorArray) -> tuple[tf.Tensor, tf.TensorArray]:
        width = ends[start]
        rows = order[start : start + tf.maximum(_TOKENS // width, 1)]
        cells = rows[:, None] * length + tf.range(width)
        own = encode(tf.gather(tokens, cells), tf.gather(mask, rows)[:, :width])
        if not pooled:
            own = tf.pad(own, [[0, 0], [0, length - width], [0, 0]])
        return start + tf.size(rows), parts.write(parts.size(), own)

    tokens = tf.reshape(inputs, [-1, inputs.shape[2]])
    # An empty first part gives an empty batch its shape.
    blank = inputs[:0, 0] if pooled else inputs[:0]
    parts = tf.TensorArray(inputs.dtype, 0, dynamic_size=True, infer_shape=False).write(0, blank)
    _, parts = tf.while_loop(
        lambda start, _: start < count, step, (0, parts), parallel_iterations=1
    )
    outputs = tf.gather(parts.concat(), tf.math.invert_permutation(order))
    return tf.ensure_shape(outputs, [None, *blank.shape[1:]])
