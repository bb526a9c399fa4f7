"""Words typed in pinyin, turned into the characters that the training text has for them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import tensorflow as tf
from pypinyin import lazy_pinyin

_MOST_BYTES = 1024
_MARK = "\x1f"
_SYLLABLE_START = r"(?i)([zcs]h|[bpmfdtnlgkhjqxrzcsyw])([aeiouv])"


class PinyinReader(tf.Module):
    """`kuaidi到哪了` becomes `快递到哪了` if the training text has 快递.

    One syllable says too little, so only neighbours that sound like a known pair are replaced.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        super().__init__()
        whole, pairs = "\n".join(texts).lower(), Counter[tuple[str, str]]()
        for run in re.findall("[\u4e00-\u9fa5]{2,}", whole):
            for (a, sound_a), (b, sound_b) in pairwise(zip(run, lazy_pinyin(run), strict=True)):
                pairs[f"{sound_a} {sound_b}", a + b] += 1
        written = set(re.findall("[a-z]+", whole))
        # The commonest spelling of a sound comes last, and wins.
        known = {" ": ""} | {
            sound: pair
            for (sound, pair), _ in reversed(pairs.most_common())
            if sound.replace(" ", "") not in written
        }
        entries = tf.lookup.KeyValueTensorInitializer(list(known), list(known.values()))
        self.pairs = tf.lookup.StaticHashTable(entries, "")

    def __call__(self, texts: tf.Tensor) -> tf.Tensor:
        short = tf.strings.substr(texts, 0, _MOST_BYTES + 1)
        wanted = tf.strings.regex_full_match(short, r"(?s)\C*[A-Za-z]{2}\C*")
        rows = tf.where(wanted & (tf.strings.length(short) <= _MOST_BYTES))
        return tf.tensor_scatter_nd_update(texts, rows, self._read(tf.gather_nd(short, rows)))

    def _read(self, texts: tf.Tensor) -> tf.Tensor:
        # The added end keeps one text's last syllable from pairing with the next text's first.
        cut = tf.strings.regex_replace(texts + "\n", "([A-Za-z]+ ?)", rf"{_MARK}\1{_MARK}")
        cut = tf.strings.regex_replace(cut, _SYLLABLE_START, rf"{_MARK}\1\2")
        split = tf.raw_ops.StringSplit(input=cut, delimiter=_MARK, skip_empty=True)
        parts = split.values
        sounds = tf.strings.lower(tf.strings.regex_replace(parts, " $", ""))
        padded = tf.pad(sounds, [[1, 1]], constant_values="")
        found = self.pairs.lookup(padded[:-1] + " " + padded[1:])
        # A Han character is three bytes.
        first = tf.strings.substr(found[1:], 0, 3)
        second = tf.strings.regex_replace(found[:-1], "^.", "")
        read = tf.where(second != "", second, tf.where(first != "", first, parts))
        joined = tf.strings.unsorted_segment_join(read, split.indices[:, 0], tf.size(texts))
        return tf.reshape(joined, [-1])
