"""64-bit keys for runs of tokens, so that one hash lookup finds every phrase in a text."""

from collections.abc import Sequence

import numpy as np
import tensorflow as tf

from tfshorttext.text.tokenizer import Tokenizer
from tfshorttext.text.tokens import Tokens

_MULTIPLIER = np.int64(0x2545F4914F6CDD1D)
_CHUNK = 65536


def windows(values: tf.Tensor, size: int | tf.Tensor) -> tf.Tensor:
    """[batch, length, size]: entry `k` is the value `k` places to the right, or zero."""
    positions = tf.range(tf.shape(values)[1])[:, None] + tf.range(size)
    return tf.gather(tf.pad(values, [[0, 0], [0, size]]), positions, axis=1)


def phrase_keys(tokens: Tokens, longest: int, trimmed: bool = False) -> tf.Tensor:
    """[batch, length, longest]: entry `k` is the key of the `k + 1` tokens that begin there.

    Spaces between tokens do not count. A run that passes the end of its text has key 0. With
    `trimmed`, the last axis is no longer than the texts.
    """
    size = tf.minimum(longest, tf.shape(tokens.ends)[1]) if trimmed else longest
    runs = windows(token_hashes(tokens), size)
    return tf.cumsum(runs * tf.constant(_powers(longest))[:size], axis=2) * tf.sign(runs)


def keys_of(phrases: Sequence[str], tokenizer: Tokenizer, longest: int) -> np.ndarray:
    """The key of each whole phrase, or 0 if it has no tokens or more than `longest`."""
    keys = [np.zeros(0, np.int64)]
    for start in range(0, len(phrases), _CHUNK):
        tokens = tokenizer(tf.constant(phrases[start : start + _CHUNK]))
        whole = token_hashes(tokens).numpy() @ _powers(tokens.values.shape[1])
        keys.append(np.where((tokens.lengths <= longest) & ~tokens.truncated, whole, 0))
    return np.concatenate(keys)


def phrase_table(keys: np.ndarray, values: np.ndarray, default: float) -> tf.lookup.StaticHashTable:
    """A table from phrase keys to values. Of equal keys the last wins; key 0 gives `default`."""
    keys = np.append(keys, np.int64(0))[::-1]
    values = np.append(values, np.array(default, values.dtype))[::-1]
    keys, chosen = np.unique(keys, return_index=True)
    initializer = tf.lookup.KeyValueTensorInitializer(keys, values[chosen])
    return tf.lookup.StaticHashTable(initializer, default)


def token_hashes(tokens: Tokens) -> tf.Tensor:
    hashes = tf.strings.to_hash_bucket_fast(tokens.values, 2**62) + 1
    return hashes * tf.cast(tokens.mask, tf.int64)


def _powers(count: int) -> np.ndarray:
    """The weights of a polynomial hash, in int64 arithmetic that wraps around."""
    return np.cumprod(np.full(count, _MULTIPLIER))
