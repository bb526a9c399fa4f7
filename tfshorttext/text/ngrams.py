"""Ids for the n-grams and word stems of the training text."""

from collections.abc import Sequence

import numpy as np
import tensorflow as tf

from tfshorttext.text.phrases import phrase_keys, phrase_table
from tfshorttext.text.preprocessor import Preprocessor
from tfshorttext.text.tokens import Tokens

LONGEST = 3
PER_TOKEN = LONGEST + 1

_STEM_BYTES = 4
_CHUNK = 8192


class NGrams(tf.Module):
    """Gives each token the ids of the 1- to 3-grams that begin there, and of its stem.

    Only the `limit` commonest have ids. The rest get 0, so an unseen n-gram says nothing, where
    a hashed one would speak for whichever n-gram it collides with.
    """

    def __init__(self, preprocessor: Preprocessor, texts: Sequence[str], limit: int) -> None:
        super().__init__()
        found = []
        for start in range(0, len(texts), _CHUNK):
            keys = ngram_keys(preprocessor(tf.constant(texts[start : start + _CHUNK]))).numpy()
            order = np.broadcast_to(np.arange(PER_TOKEN, dtype=np.int8) % LONGEST, keys.shape)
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
    """[batch, length, PER_TOKEN]: the 1- to 3-grams that begin at a token, then its stem."""
    stems = tf.strings.to_hash_bucket_fast(tf.strings.substr(tokens.values, 0, _STEM_BYTES), 2**62)
    stems *= tf.cast(tf.strings.length(tokens.values) >= _STEM_BYTES, tf.int64)
    return tf.concat([phrase_keys(tokens, LONGEST), stems[..., None]], axis=2)
