"""From raw texts to their words, each with what is needed to compare it with another text's."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np
import tensorflow as tf

from tfshorttext.text.meaning import word_lists
from tfshorttext.text.meaning.spelling import affirmed_tokens, stems
from tfshorttext.text.meaning.word_lists import Part
from tfshorttext.text.phrases import phrase_keys, phrase_table
from tfshorttext.text.segmenter import Segmenter, jieba_dictionary
from tfshorttext.text.stop_words import STOP_WORDS
from tfshorttext.text.tokenizer import Tokenizer
from tfshorttext.text.tokens import Tokens, shift_left

_KEYS = 2**31 - 1
# Rare and long compounds are left out, so that two texts cut the same phrase in the same way.
_LEAST_COUNT = {1: 3, 2: 3, 3: 30}
_LISTED_COUNT = 3000
_REVERSING = "un|dis|de|non|in|im|ir|il|mis|anti|非|反"
_PREFIX = f"under|{_REVERSING}|up|down|over|out|pre|post|pro|ex|en|north|south|east|west"
_FIRST = rf"^({_PREFIX}|\p{{Han}})([a-z]{{3,}}|\p{{Han}}*)$"
_LAST = r"^(\p{Han}*)(\p{Han})$"


class Words(NamedTuple):
    """Each is [batch, words] and int32, with zeros after a text's end.

    `key` stands for the word's stem, and `part` holds its `Part` flags. The word is also cut in
    two in both ways: into its `first` character or prefix and the `rest`, and into its `body` and
    `last` character. A number's `first` is its digits.
    """

    key: tf.Tensor
    part: tf.Tensor
    first: tf.Tensor
    rest: tf.Tensor
    body: tf.Tensor
    last: tf.Tensor

    def has(self, parts: Part) -> tf.Tensor:
        return tf.bitwise.bitwise_and(self.part, int(parts)) != 0

    def packed(self) -> tf.Tensor:
        return tf.stack(self, axis=-1)

    @classmethod
    def unpack(cls, packed: tf.Tensor) -> "Words":
        return cls(*tf.unstack(packed, len(cls._fields), axis=-1))


class Reader(tf.Module):
    """Reads Chinese and English alike, whatever a model's own text settings are."""

    def __init__(self, max_length: int = 128) -> None:
        super().__init__()
        self.tokenizer = Tokenizer(max_length)
        tables = _tables()
        self.segmenter = _CommonWords(*tables["counts"])
        self.parts = phrase_table(*tables["parts"], 0)
        self.relations = phrase_table(*tables["relations"], 0)

    # Traced and stored once, however many signatures read a text.
    @tf.function(input_signature=[tf.TensorSpec([None], tf.string)], autograph=False)
    def __call__(self, texts: tf.Tensor) -> Words:
        tokens, negated = affirmed_tokens(self.tokenizer, texts)
        stemmed = tokens._replace(values=stems(tokens.values))
        begins = self.segmenter(stemmed)
        spellings, words = (own.merge(begins).values for own in (tokens, stemmed))
        key = _keys(words)
        flags = {
            Part.NEGATED: negated[:, None],
            Part.NUMBER: tf.strings.regex_full_match(words, "[0-9].*"),
            Part.HAN: tf.strings.regex_full_match(words, r"\p{Han}+"),
            Part.REVERSED: tf.strings.regex_full_match(
                words, rf"(?:{_REVERSING})(?:[a-z]{{3,}}|\p{{Han}}+)"
            ),
            Part.SYMBOL: tf.strings.regex_full_match(words, r"[\pP\p{So}\p{Sm}\p{Sk}]?"),
        }
        part = self.parts.lookup(tf.cast(key, tf.int64))
        for flag, found in flags.items():
            part = tf.bitwise.bitwise_or(part, int(flag) * tf.cast(found & (key != 0), tf.int32))
        first, rest = (_piece(spellings, _FIRST, group) for group in (1, 2))
        body, last = (_keys(_piece(words, _LAST, group)) for group in (1, 2))
        first, rest = _keys(first), _keys(stems(rest))
        digits = _keys(tf.strings.regex_replace(words, "^([0-9]+(?:p[0-9]+)?).*", r"\1"))
        first = tf.where(flags[Part.NUMBER], digits, first)
        # The dictionary may have 上架 and lack 下架, so a lone character joins its neighbours.
        alone = flags[Part.HAN] & (rest == 0)
        rest = tf.where(alone, shift_left(key), rest)
        body = tf.where(alone, tf.pad(key[:, :-1], [[0, 0], [1, 0]]), body)
        return Words(key, part, first, rest, body, last)

    def pair(self, text_a: tf.Tensor, text_b: tf.Tensor) -> tuple[Words, Words]:
        a, b = tf.split(self(tf.concat([text_a, text_b], axis=0)).packed(), 2)
        return Words.unpack(a), Words.unpack(b)

    def relate(self, a: tf.Tensor, b: tf.Tensor) -> tf.Tensor:
        """The `Relation` of each key in `a` to each in `b`: [batch, words of a, words of b]."""
        return self.relations.lookup(pair_keys(a, b))


def pair_keys(a: tf.Tensor, b: tf.Tensor) -> tf.Tensor:
    """One key for each word of `a` with each word of `b`."""
    return tf.cast(a, tf.int64)[:, :, None] * _KEYS + tf.cast(b, tf.int64)[:, None]


class _CommonWords(Segmenter):
    """A segmenter with a dictionary of its own, whose English phrases are words too."""

    def __init__(self, keys: np.ndarray, counts: np.ndarray) -> None:
        tf.Module.__init__(self)
        self.unknown = -float(np.log(counts.sum()))
        self.scores = phrase_table(keys, (np.log(counts) + self.unknown).astype(np.float32), -1e9)


def _piece(words: tf.Tensor, pattern: str, group: int) -> tf.Tensor:
    """One group of the pattern, or "" for a word that does not match."""
    return tf.strings.regex_replace(words, f"{pattern}|.+", rf"\{group}")


def _keys(words: tf.Tensor) -> tf.Tensor:
    keys = tf.cast(tf.strings.to_hash_bucket_fast(words, _KEYS - 1), tf.int32) + 1
    return tf.where(words == "", 0, keys)


@cache
def _tables() -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """The keys and values of a reader's three tables."""
    related, parts = word_lists.relations(), dict(word_lists.parts())
    parts |= {word: parts.get(word, Part(0)) | Part.FILLER for word in STOP_WORDS}
    listed = sorted({*word_lists.listed(), *STOP_WORDS})
    tokenizer = Tokenizer()
    tokens, _ = affirmed_tokens(tokenizer, tf.constant(listed))
    tokens = tokens._replace(values=stems(tokens.values))
    keys = dict(
        zip(listed, _keys(tf.strings.reduce_join(tokens.values, 1)).numpy().tolist(), strict=True)
    )

    counts = jieba_dictionary()
    common = [word for word, count in counts.items() if count >= _LEAST_COUNT.get(len(word), 1e9)]
    common.sort(key=counts.__getitem__)
    phrases = [_whole_keys(own) for own in (tokenizer(tf.constant(common)), tokens)]
    often = [counts[word] for word in common] + [
        max(counts.get(w, 0), _LISTED_COUNT) for w in listed
    ]

    flags = defaultdict[int, int](int)
    for word, part in parts.items():
        flags[keys[word]] |= int(part)
    # Words with one stem share a key, and the closest of their relations must come last.
    pairs = sorted((kind, keys[a] * _KEYS + keys[b]) for (a, b), kind in related.items())
    kinds, pair_keys = np.array(pairs, np.int64).T
    return {
        "counts": (np.concatenate(phrases), np.array(often)),
        "parts": (np.array(list(flags)), np.array(list(flags.values()), np.int32)),
        "relations": (pair_keys, kinds.astype(np.int32)),
    }


def _whole_keys(tokens: Tokens) -> np.ndarray:
    runs = phrase_keys(tokens, tokens.values.shape[1])[:, 0].numpy()
    return runs[np.arange(len(runs)), tokens.lengths - 1]
