"""Pinyin and homophone typos, turned into the characters that the training text has for them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import tensorflow as tf
from pypinyin import lazy_pinyin

from tfshorttext.text.rewriting import MARK, Rewriter
from tfshorttext.text.segmenter import jieba_dictionary
from tfshorttext.text.typos import find_typos

_SYLLABLE_START = r"(?i)([zcs]h|[bpmfdtnlgkhjqxrzcsyw])([aeiouv])"
# A dictionary word with this count protects its characters from correction.
_COMMON = 30
_PROTECTED = "="
_LEAST_USES = 3


class SoundAlikes(Rewriter):
    """`kuaidi到哪了` and `快弟到哪了` become `快递到哪了` if the training text has 快递.

    One syllable says too little, so only neighbours that sound like a known pair are replaced.
    Unlike `TypoCorrector` it needs no segmenter.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        super().__init__()
        whole = "\n".join(texts).lower()
        known = {" ": ""} | _pinyin_pairs(whole) | _typo_pairs(whole)
        entries = tf.lookup.KeyValueTensorInitializer(list(known), list(known.values()))
        self.pairs = tf.lookup.StaticHashTable(entries, "")

    def cut(self, texts: tf.Tensor) -> tf.Tensor:
        # The added end keeps one text's last syllable from pairing with the next text's first.
        cut = tf.strings.regex_replace(texts + "\n", r"([A-Za-z]+ ?|\p{Han})", rf"{MARK}\1{MARK}")
        return tf.strings.regex_replace(cut, _SYLLABLE_START, rf"{MARK}\1\2")

    def read(self, parts: tf.Tensor) -> tf.Tensor:
        padded = tf.pad(tf.strings.lower(tf.strings.strip(parts)), [[1, 1]], constant_values="")
        found = self.pairs.lookup(padded[:-1] + " " + padded[1:])
        before, after = found[:-1], found[1:]
        # A Han character is three bytes.
        first = tf.strings.substr(after, 0, 3)
        second = tf.strings.substr(
            before, tf.minimum(tf.strings.length(before), 3), tf.fill(tf.shape(before), 3)
        )
        read = tf.where(second != "", second, tf.where(first != "", first, parts))
        return tf.where((before == _PROTECTED) | (after == _PROTECTED), parts, read)


def _runs(text: str) -> list[str]:
    return re.findall("[\u4e00-\u9fa5]{2,}", text)


def _pinyin_pairs(text: str) -> dict[str, str]:
    pairs = Counter(
        (f"{sound_a} {sound_b}", a + b)
        for run in _runs(text)
        for (a, sound_a), (b, sound_b) in pairwise(zip(run, lazy_pinyin(run), strict=True))
    )
    written = set(re.findall("[a-z]+", text))
    # The commonest spelling of a sound comes last, and wins.
    return {
        sound: pair
        for (sound, pair), _ in reversed(pairs.most_common())
        if sound.replace(" ", "") not in written
    }


def _typo_pairs(text: str) -> dict[str, str]:
    """Misspellings of the text's two-character words, and the real words that they may touch."""
    dictionary = jieba_dictionary()
    pairs = (a + b for run in _runs(text) for a, b in pairwise(run))
    found = find_typos([[pair] for pair in pairs if pair in dictionary], _LEAST_USES)
    # A character that the training text uses is likelier to be meant than mistyped.
    used = set(text)
    typos = {typo: word for typo, word in found.items() if not used.issuperset(typo)}
    suspects = set("".join(typos)) - used
    protected = {
        word: _PROTECTED
        for word, count in dictionary.items()
        if len(word) == 2 and count >= _COMMON and not suspects.isdisjoint(word)
    }
    return {" ".join(pair): value for pair, value in (protected | typos).items()}
