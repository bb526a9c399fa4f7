"""jieba's dictionary segmentation (`HMM=False`), as TensorFlow ops."""

import importlib.util
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import tensorflow as tf

from tfshorttext.text.characters import Folding, Symbols, has_han
from tfshorttext.text.phrases import keys_of, phrase_keys, phrase_table, windows
from tfshorttext.text.tokenizer import Tokenizer
from tfshorttext.text.tokens import Tokens, shift_left

LONGEST_WORD = 10

_IMPOSSIBLE = -1e9
# The log-probability of a user's word: high enough to beat any split of it into common words.
_USER_WORD = -4.0
_USER_ENTRY = re.compile(r"(.+?)(?: (\d+))?(?: [a-z]+)?")


def jieba_columns() -> tuple[list[str], list[int], list[str]]:
    """Words, counts and parts of speech, from jieba's data file without the cost of its import."""
    spec = importlib.util.find_spec("jieba")
    assert spec and spec.origin
    fields = Path(spec.origin).with_name("dict.txt").read_text("utf-8").split()
    return fields[0::3], list(map(int, fields[1::3])), fields[2::3]


@cache
def jieba_dictionary() -> dict[str, int]:
    words, counts, _ = jieba_columns()
    return dict(zip(words, counts, strict=True))


def _unknown_score() -> float:
    return -float(np.log(sum(jieba_dictionary().values())))


@lru_cache(maxsize=4)
def _dictionary(
    max_length: int, folding: Folding, symbols: Symbols, han: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The words' keys and log-probabilities. They are slow to make, and a run may need two."""
    counts = jieba_dictionary()
    # Where folding makes two words one, the commoner comes last and wins.
    words = sorted((w for w in counts if han or not has_han([w])), key=counts.__getitem__)
    keys = keys_of(words, Tokenizer(max_length, folding, symbols), LONGEST_WORD)
    return keys, np.log([counts[word] for word in words]) + _unknown_score()


class Segmenter(tf.Module):
    """Finds the most probable way to group tokens into dictionary words.

    `user_entries` are lines of a jieba user dictionary: a word, then optionally a count and a tag.
    Without `han`, jieba's words that have Han characters are left out.
    """

    def __init__(
        self, tokenizer: Tokenizer, user_entries: Sequence[str] = (), han: bool = True
    ) -> None:
        super().__init__()
        self.unknown = _unknown_score()
        entries = list(filter(None, map(_USER_ENTRY.fullmatch, user_entries)))
        own = [np.log(int(e[2]) or 1) + self.unknown if e[2] else _USER_WORD for e in entries]
        keys, scores = _dictionary(tokenizer.max_length, tokenizer.folding, tokenizer.symbols, han)
        keys = np.append(keys, keys_of([entry[1] for entry in entries], tokenizer, LONGEST_WORD))
        self.scores = phrase_table(keys, np.append(scores, own).astype(np.float32), _IMPOSSIBLE)

    def __call__(self, tokens: Tokens, matches: tf.Tensor | None = None) -> tf.Tensor:
        """[batch, length] flags for the tokens that begin a word.

        `matches`, shaped like `phrase_keys`, marks further runs that count as a user's words.
        """
        scores = self.scores.lookup(phrase_keys(tokens, LONGEST_WORD))
        gaps = tf.cast(shift_left(tokens.starts) > tokens.ends, tf.int32)
        crosses_space = tf.cumsum(windows(gaps, LONGEST_WORD), axis=2, exclusive=True) > 0
        scores = tf.where(crosses_space, _IMPOSSIBLE, scores)
        if matches is not None:
            extra = tf.shape(matches)[2] - LONGEST_WORD
            wider = [[0, 0], [0, 0], [0, tf.maximum(extra, 0)]]
            scores = tf.pad(scores, wider, constant_values=_IMPOSSIBLE)
            matches = tf.pad(matches, [[0, 0], [0, 0], [0, tf.maximum(-extra, 0)]])
            scores = tf.where(matches, tf.maximum(scores, _USER_WORD), scores)
        # Any token can stand alone. Padding is free, so that it cannot affect rounding.
        alone = tf.where(tokens.mask, tf.maximum(scores[..., 0], self.unknown), 0.0)
        scores = tf.concat([alone[..., None], scores[..., 1:]], axis=2)
        return _walk(_best_lengths(scores)) & tokens.mask


def _best_lengths(scores: tf.Tensor) -> tf.Tensor:
    """[length, batch]: the first word's length on the best path from each token to the end."""
    sizes = tf.range(1, tf.shape(scores)[2] + 1)

    def step(state: tuple[tf.Tensor, tf.Tensor], here: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        totals = here + state[0]
        best = tf.reduce_max(totals, axis=1, keepdims=True)
        # Like jieba, take the longer word on a tie.
        lengths = tf.where(totals == best, sizes, 0)
        return tf.concat([best, state[0][:, :-1]], axis=1), tf.reduce_max(lengths, axis=1)

    start = tf.zeros_like(scores[:, 0]), tf.zeros_like(scores[:, 0, 0], tf.int32)
    return tf.scan(step, tf.transpose(scores, [1, 0, 2]), start, reverse=True)[1]


def _walk(lengths: tf.Tensor) -> tf.Tensor:
    left = tf.scan(
        lambda left, here: tf.where(left == 0, here, left) - 1, lengths, tf.zeros_like(lengths[0])
    )
    return tf.transpose(tf.pad(left[:-1], [[1, 0], [0, 0]]) == 0)
