"""A conservative corrector for homophone typos, built from the training text."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np
import tensorflow as tf
from pypinyin import lazy_pinyin

from tfshorttext.text.characters import is_han
from tfshorttext.text.phrases import keys_of, phrase_keys, phrase_table, windows
from tfshorttext.text.segmenter import jieba_dictionary
from tfshorttext.text.tokenizer import Tokenizer
from tfshorttext.text.tokens import Tokens

_LONGEST = 4
_MOST_WORDS = 2000
_MIN_WORD_COUNT = 5
# A spelling is a typo only if the right one is this many times as common in the training text.
_MIN_RATIO = 20
_MIN_CHARACTER_COUNT = 100
# Changing one of these would change what a message says.
_NEVER_WRONG = frozenset("不没无未别非零一二两三四五六七八九十百千万亿")


def find_typos(
    texts: Sequence[Sequence[str]], least_count: int = _MIN_WORD_COUNT
) -> dict[str, str]:
    """Map misspellings to the common words of segmented `texts` that they can only stand for."""
    dictionary = jieba_dictionary()
    homophones = defaultdict(list)
    for word, count in dictionary.items():
        if len(word) == 1 and count >= _MIN_CHARACTER_COUNT and word not in _NEVER_WRONG:
            homophones[lazy_pinyin(word)[0]].append(word)
    counts = Counter(
        word
        for word in chain.from_iterable(texts)
        if 2 <= len(word) <= _LONGEST and all(map(is_han, word))
    )
    meanings = defaultdict(set)
    for word, count in counts.most_common(_MOST_WORDS):
        for place, sound in enumerate(lazy_pinyin(word) if count >= least_count else []):
            for character in homophones[sound]:
                meanings[word[:place] + character + word[place + 1 :]].add(word)
    written = Counter(
        run
        for text in map("".join, texts)
        for size in range(2, _LONGEST + 1)
        for start in range(len(text) - size + 1)
        if (run := text[start : start + size]) in meanings
    )
    return {
        typo: word
        for typo, (word, *others) in meanings.items()
        if not others and typo not in dictionary and written[typo] * _MIN_RATIO <= counts[word]
    }


class TypoCorrector(tf.Module):
    """Replaces a character only where it stands alone and its run cuts through no other word."""

    def __init__(self, tokenizer: Tokenizer, typos: dict[str, str]) -> None:
        super().__init__()
        fixes = [
            ord(right) * _LONGEST + place
            for typo, word in typos.items()
            for place, (wrong, right) in enumerate(zip(typo, word, strict=True))
            if wrong != right
        ]
        keys = keys_of(list(typos), tokenizer, _LONGEST)
        self.fixes = phrase_table(keys, np.array(fixes, np.int32), 0)

    def __call__(self, tokens: Tokens, begins: tf.Tensor) -> Tokens:
        fixes = self.fixes.lookup(phrase_keys(tokens, _LONGEST))
        ends_word = ~windows(tokens.mask & ~begins, _LONGEST + 1)[..., 1:]
        fixes = tf.where(begins[..., None] & ends_word, fixes, 0)
        codes = tf.zeros_like(tokens.starts)
        for place in range(_LONGEST):
            code = tf.reduce_max(tf.where(fixes % _LONGEST == place, fixes // _LONGEST, 0), axis=2)
            codes = tf.maximum(codes, tf.pad(code, [[0, 0], [place, 0]])[:, : tf.shape(code)[1]])
        wrong = (codes > 0) & begins & ends_word[..., 0]
        right = tf.strings.unicode_encode(tf.reshape(codes, [-1, 1]), "UTF-8")
        values = tf.where(wrong, tf.reshape(right, tf.shape(codes)), tokens.values)
        return tokens._replace(values=values)
