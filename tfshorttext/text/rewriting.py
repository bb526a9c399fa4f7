"""The frame of a graph that changes some words of a text and gives a string again."""

import tensorflow as tf

# What `cut` puts between two parts.
MARK = "\x1f"
_MOST_BYTES = 1024


class Rewriter(tf.Module):
    """Any front end can read its result. A long text is left as it is."""

    def cut(self, texts: tf.Tensor) -> tf.Tensor:
        raise NotImplementedError

    def read(self, parts: tf.Tensor) -> tf.Tensor:
        """From every text's parts, end to end, what replaces each."""
        raise NotImplementedError

    def __call__(self, texts: tf.Tensor) -> tf.Tensor:
        rows = tf.where(tf.strings.length(texts) <= _MOST_BYTES)
        cut = self.cut(tf.gather_nd(texts, rows))
        split = tf.raw_ops.StringSplit(input=cut, delimiter=MARK, skip_empty=True)
        parts, owners = self.read(split.values), split.indices[:, 0]
        joined = tf.strings.unsorted_segment_join(parts, owners, tf.size(cut))
        return tf.tensor_scatter_nd_update(texts, rows, tf.reshape(joined, [-1]))
