"""Ids for the n-grams and word stems of the training text."""

from collections.abc import Sequence

import numpy as np
import tensorflow as tf

from tfshorttext.text.phrases import phrase_table, token_hashes
from tfshorttext.text.preprocessor import Preprocessor
from tfshorttext.text.tokens import Tokens, shift_left

# The tokens in each kind of key that `ngram_keys` gives.
_ORDERS = np.array([1, 2, 2, 1], np.int8)
# Odd multipliers, which keep the kinds' keys apart.
_PAIR, _START, _END = 0x2545F4914F6CDD1D, 7, 13
_STEM_BYTES = 4
_CHUNK = 8192


class NGrams(tf.Module):
    """Gives each token the ids of its `ngram_keys`.

    Only the `limit` commonest have ids. The rest get 0, so an unseen n-gram says nothing, where
    a hashed one would speak for whichever n-gram it collides with.
    """

    def __init__(self, preprocessor: Preprocessor, texts: Sequence[str], limit: int) -> None:
        super().__init__()
        found = []
        for start in range(0, len(texts), _CHUNK):
            keys = ngram_keys(preprocessor(tf.constant(texts[start : start + _CHUNK]))).numpy()
            order = np.broadcast_to(_ORDERS, keys.shape)
            found.append((keys[keys != 0], order[keys != 0]))
        every_key, orders = map(np.concatenate, zip(*found, strict=True))
        keys, first, counts = np.unique(every_key, return_index=True, return_counts=True)
        # Among equally rare n-grams, shorter ones are likelier to come again.
        kept = np.lexsort((orders[first], -counts))[:limit]
        self.size = len(kept) + 1
        self.table = phrase_table(keys[kept], np.arange(1, self.size, dtype=np.int32), 0)

    def __call__(self, tokens: Tokens) -> tf.Tensor:
        return self.table.lookup(ngram_keys(tokens))


def ngram_keys(tokens: Tokens) -> tf.Tensor:
    """[batch, length, 4]: a token, the bigram that begins there, an edge, and the token's stem.

    The edges are the text's first and last unigram and bigram, marked as such. 0 is no key.
    """
    own = token_hashes(tokens)
    following = shift_left(own)
    pairs = (own * _PAIR + following) * tf.sign(following)
    starts = tf.concat([own[:, :1], pairs[:, :1]], axis=1) * _START
    ends = tf.where(following == 0, own, pairs * (1 - tf.sign(shift_left(following)))) * _END
    edges = tf.concat([starts, ends[:, 2:]], axis=1)[:, : tf.shape(own)[1]]
    stems = tf.strings.to_hash_bucket_fast(tf.strings.substr(tokens.values, 0, _STEM_BYTES), 2**62)
    stems *= tf.cast(tf.strings.length(tokens.values) >= _STEM_BYTES, tf.int64)
    # Stacking on the last axis copies one number at a time.
    return tf.transpose(tf.stack([own, pairs, edges, stems]), [1, 2, 0])
