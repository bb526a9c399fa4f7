"""English words with one wrong letter, turned into the words that the training text has."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import tensorflow as tf

from tfshorttext.text.rewriting import MARK, Rewriter

# Short words lie one letter from other real words (card, cart), and only a dictionary tells.
_SHORTEST, _SHORTEST_UNCHECKED, _LONGEST = 5, 7, 16
_ANY = "?"
_RIGHT, _UNKNOWN = 0, 2**30


class Misspellings(Rewriter):
    """`matress`, `mattresss`, `mattrass` and `matterss` become `mattress`.

    A word of the training text or of the `dictionary` is never changed, nor is a first letter.
    """

    def __init__(self, texts: Sequence[str], dictionary: Iterable[str] = ()) -> None:
        super().__init__()
        counts, others = Counter(_words(texts)), set(_words(dictionary))
        shortest = _SHORTEST if others else _SHORTEST_UNCHECKED
        by_count = (word for word, _ in counts.most_common())
        words = ["", *(word for word in by_count if shortest <= len(word) < _LONGEST)]
        # Where two words share a slip, the commoner comes last and wins.
        ids = {slip: at for at, word in reversed(list(enumerate(words))) for slip in _slips(word)}
        mistaken = [word for word in others if not ids.keys().isdisjoint([word, *_blanked(word)])]
        ids |= dict.fromkeys([*counts, *mistaken, _ANY], _RIGHT)
        entries = tf.lookup.KeyValueTensorInitializer(list(ids), list(ids.values()))
        self.ids, self.words = tf.lookup.StaticHashTable(entries, _UNKNOWN), tf.constant(words)

    def cut(self, texts: tf.Tensor) -> tf.Tensor:
        return tf.strings.regex_replace(texts, "([A-Za-z]{4,})", rf"{MARK}\1{MARK}")

    def read(self, parts: tf.Tensor) -> tf.Tensor:
        lowered = tf.strings.lower(parts)
        ids = self.ids.lookup(lowered)
        is_word = tf.strings.regex_full_match(lowered, f"[a-z]{{4,{_LONGEST}}}")
        at = tf.where(is_word & (ids != _RIGHT))
        words = tf.repeat(tf.gather_nd(lowered, at)[:, None], _LONGEST - 1, axis=1)
        lengths = tf.strings.length(words)
        places = tf.minimum(np.arange(1, _LONGEST, dtype=np.int32), lengths - 1)
        before = tf.strings.substr(words, 0 * places, places)
        blanked = before + _ANY + tf.strings.substr(words, places + 1, lengths)
        found = tf.minimum(tf.gather_nd(ids, at), tf.reduce_min(self.ids.lookup(blanked), axis=1))
        near = found != _UNKNOWN
        return tf.tensor_scatter_nd_update(parts, at[near], tf.gather(self.words, found[near]))


def _words(texts: Iterable[str]) -> list[str]:
    return re.findall("[a-z]+", " ".join(texts).lower())


def _blanked(word: str) -> list[str]:
    return [word[:place] + _ANY + word[place + 1 :] for place in range(1, len(word))]


def _slips(word: str) -> Iterator[str]:
    """A letter changed, added, dropped, or swapped with the next. `_ANY` stands for any letter."""
    yield from _blanked(word)
    for place in range(1, len(word) + 1):
        head, tail = word[:place], word[place:]
        yield from (head + _ANY + tail, head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:])
