"""Work through a batch a few rows at a time, inside the graph.

Rows of like length go together, so that one long text does not pad the others. A small chunk's
values also stay in the processor's cache between ops.
"""

from collections.abc import Callable, Mapping

import tensorflow as tf

from tfshorttext.training.table import Batch

# Padded tokens in a chunk of an encoder's blocks, and in a band of its whole network.
_TOKENS, _BAND_TOKENS = 512, 4096


def in_chunks(
    encode: Callable[[tf.Tensor, tf.Tensor], tf.Tensor],
    inputs: tf.Tensor,
    mask: tf.Tensor,
    pooled: bool,
) -> tf.Tensor:
    """`encode(inputs, mask)`, which keeps the shape of `inputs` or pools away its length."""
    length, tokens = tf.shape(mask)[1], tf.reshape(inputs, [-1, inputs.shape[2]])

    def chunk(rows: tf.Tensor, width: tf.Tensor) -> tf.Tensor:
        cells = rows[:, None] * length + tf.range(width)
        own = encode(tf.gather(tokens, cells), tf.gather(mask, rows)[:, :width])
        return own if pooled else tf.pad(own, [[0, 0], [0, length - width], [0, 0]])

    blank = inputs[:0, 0] if pooled else inputs[:0]
    return by_length(chunk, _ends(mask), blank, lambda width: _TOKENS // width)


def in_bands(network: Callable[[Batch], Batch], inputs: Batch, sizes: Mapping[str, int]) -> Batch:
    """`network(inputs)`, whose outputs are vectors of these `sizes`, by the length of `ids`."""

    def band(rows: tf.Tensor, width: tf.Tensor) -> tf.Tensor:
        own = {name: tf.gather(column, rows) for name, column in inputs.items()}
        outputs = network(own | {"ids": own["ids"][:, :width]})
        return tf.concat([outputs[name] for name in sizes], axis=1)

    blank = tf.zeros([0, sum(sizes.values())])
    joined = by_length(band, _ends(inputs["ids"] != 0), blank, lambda width: _BAND_TOKENS // width)
    return dict(zip(sizes, tf.split(joined, list(sizes.values()), axis=1), strict=True))


def by_length(
    compute: Callable[[tf.Tensor, tf.Tensor], tf.Tensor],
    lengths: tf.Tensor,
    blank: tf.Tensor,
    size: Callable[[tf.Tensor], tf.Tensor | int],
) -> tf.Tensor:
    """Each row's result, from `compute(row numbers, their longest length)`.

    `blank` is the result for no rows, and `size` says how many rows of a length go together.
    """
    count = tf.size(lengths)
    lengths, order = tf.math.top_k(lengths, count)

    def step(start: tf.Tensor, parts: tf.TensorArray) -> tuple[tf.Tensor, tf.TensorArray]:
        width = lengths[start]
        rows = order[start : start + tf.maximum(size(width), 1)]
        return start + tf.size(rows), parts.write(parts.size(), compute(rows, width))

    parts = tf.TensorArray(blank.dtype, 0, dynamic_size=True, infer_shape=False).write(0, blank)
    # Chunks that ran side by side would add up their memory.
    _, parts = tf.while_loop(
        lambda start, _: start < count, step, (0, parts), parallel_iterations=1
    )
    outputs = tf.gather(parts.concat(), tf.math.invert_permutation(order))
    return tf.ensure_shape(outputs, [None, *blank.shape[1:]])


def _ends(mask: tf.Tensor) -> tf.Tensor:
    return tf.reduce_max(tf.where(mask, tf.range(1, tf.shape(mask)[1] + 1), 1), axis=1)
