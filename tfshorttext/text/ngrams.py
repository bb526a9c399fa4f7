"""Ids for the n-grams and word stems of the training text."""

from collections.abc import Callable, Sequence

import numpy as np
import tensorflow as tf

from tfshorttext.text.phrases import phrase_table, token_hashes
from tfshorttext.text.preprocessor import Preprocessor
from tfshorttext.text.tokens import Tokens, shift_left

# The tokens in each kind of key that `ngram_keys` gives.
_ORDERS = np.array([1, 2, 2, 1], np.int8)
COLUMNS = len(_ORDERS)
# Odd multipliers, which keep the kinds' keys apart.
_PAIR, _START, _END = 0x2545F4914F6CDD1D, 7, 13
_STEM_BYTES = 4
_CHUNK = 8192


def ngram_keys(tokens: Tokens) -> tf.Tensor:
    """[batch, length, 4]: a token, the bigram that begins there, an edge, and the token's stem.

    The edges are the text's first and last unigram and bigram, marked as such. 0 is no key.
    """
    own = token_hashes(tokens)
    following = shift_left(own)
    pairs = bigram_keys(own)
    starts = tf.concat([own[:, :1], pairs[:, :1]], axis=1) * _START
    ends = tf.where(following == 0, own, pairs * (1 - tf.sign(shift_left(following)))) * _END
    edges = tf.concat([starts, ends[:, 2:]], axis=1)[:, : tf.shape(own)[1]]
    stems = tf.strings.to_hash_bucket_fast(tf.strings.substr(tokens.values, 0, _STEM_BYTES), 2**62)
    stems *= tf.cast(tf.strings.length(tokens.values) >= _STEM_BYTES, tf.int64)
    # Stacking on the last axis copies one number at a time.
    return tf.transpose(tf.stack([own, pairs, edges, stems]), [1, 2, 0])


def word_keys(tokens: Tokens) -> tf.Tensor:
    """[batch, length, 2]: only the first two of `ngram_keys`."""
    own = token_hashes(tokens)
    return tf.transpose(tf.stack([own, bigram_keys(own)]), [1, 2, 0])


def bigram_keys(keys: tf.Tensor) -> tf.Tensor:
    following = shift_left(keys)
    return (keys * _PAIR + following) * tf.sign(following)


class NGrams(tf.Module):
    """Gives each token the ids of its `keys`.

    Only the `limit` commonest have ids. The rest get 0, so an unseen n-gram says nothing, where
    a hashed one would speak for whichever n-gram it collides with.
    """

    def __init__(
        self,
        preprocessor: Preprocessor,
        texts: Sequence[str],
        limit: int,
        keys: Callable[[Tokens], tf.Tensor] = ngram_keys,
    ) -> None:
        super().__init__()
        self.keys, found = keys, []
        for start in range(0, len(texts), _CHUNK):
            own = keys(preprocessor(tf.constant(texts[start : start + _CHUNK]))).numpy()
            found.append((own[own != 0], np.nonzero(own)[2].astype(np.int8)))
        every_key, columns = map(np.concatenate, zip(*found, strict=True))
        distinct, first, counts = np.unique(every_key, return_index=True, return_counts=True)
        # Among equally rare n-grams, shorter ones are likelier to come again.
        kept = np.lexsort((_ORDERS.take(columns[first], mode="clip"), -counts))[:limit]
        self.size = len(kept) + 1
        # For each id, the column of `keys` that it comes from.
        self.columns = np.append(0, columns[first][kept])
        self.table = phrase_table(distinct[kept], np.arange(1, self.size, dtype=np.int32), 0)

    def __call__(self, tokens: Tokens) -> tf.Tensor:
        return self.table.lookup(self.keys(tokens))

    def with_unknown(self, tokens: Tokens) -> tf.Tensor:
        """The same, but an n-gram without an id gets `size`, which tells it from padding."""
        keys = self.keys(tokens)
        ids = self.table.lookup(keys)
        return tf.where((ids == 0) & (keys != 0), self.size, ids)
