"""A batch of tokenised texts that remembers where each token came from."""

from typing import NamedTuple

import tensorflow as tf


class Tokens(NamedTuple):
    """`values`, `starts` and `ends` are [batch, length], padded with "" and 0; length >= 1.

    Offsets count code points of the caller's own text.
    """

    values: tf.Tensor
    starts: tf.Tensor
    ends: tf.Tensor
    truncated: tf.Tensor

    @property
    def mask(self) -> tf.Tensor:
        return self.ends > 0

    @property
    def lengths(self) -> tf.Tensor:
        return tf.reduce_sum(tf.cast(self.mask, tf.int32), axis=1)

    def keep(self, wanted: tf.Tensor) -> "Tokens":
        """Drop the other tokens and close the gaps."""
        wanted &= self.mask
        columns = (compact(column, wanted) for column in (self.values, self.starts, self.ends))
        return Tokens._make([*columns, self.truncated])

    def merge(self, begins: tf.Tensor) -> "Tokens":
        """Join each token that is not marked in `begins` to the one before it."""
        begins &= self.mask
        lasts = self.mask & (shift_left(begins) | ~shift_left(self.mask))
        starts = compact(self.starts, begins)
        batch, length = tf.unstack(tf.shape(starts))
        word = tf.maximum(tf.cumsum(tf.cast(begins, tf.int32), axis=1) - 1, 0)
        cells = word + length * tf.range(batch)[:, None]
        values = tf.strings.unsorted_segment_join(self.values, cells, batch * length)
        values = tf.reshape(values, [batch, length])
        return Tokens(values, starts, compact(self.ends, lasts), self.truncated)


def shift_left(values: tf.Tensor) -> tf.Tensor:
    """Each position gets its right neighbour's value; the last gets zero."""
    return tf.concat([values[:, 1:], tf.zeros_like(values[:, :1])], axis=1)


def compact(values: tf.Tensor, wanted: tf.Tensor) -> tf.Tensor:
    """Move the wanted entries of each row to its front, and pad to a width of at least 1."""
    counts = tf.reduce_sum(tf.cast(wanted, tf.int32), axis=1)
    rows = tf.RaggedTensor.from_row_lengths(
        tf.gather_nd(values, tf.where(wanted)), counts, validate=False
    )
    return pad(rows, tf.maximum(tf.reduce_max(counts), 1))


def pad(rows: tf.RaggedTensor, width: tf.Tensor) -> tf.Tensor:
    """Cut or pad every row to `width`, in one op."""
    inner = rows.values.shape[1:].as_list()
    dense = tf.raw_ops.RaggedTensorToTensor(
        shape=tf.cast(tf.stack([-1, width, *inner]), tf.int64),
        values=rows.values,
        default_value=tf.zeros([], rows.dtype),
        row_partition_tensors=[rows.row_splits],
        row_partition_types=["ROW_SPLITS"],
    )
    dense.set_shape([None, None, *inner])
    return dense
