"""Keys that a misspelt word shares with the right one: its letters, or its sound."""

import numpy as np
import tensorflow as tf
from pypinyin import lazy_pinyin

from tfshorttext.text.lexical import token_keys
from tfshorttext.text.ngrams import bigram_keys
from tfshorttext.text.phrases import phrase_table, token_hashes
from tfshorttext.text.tokens import Tokens

_SIZES = (3, 4)
# Runs that begin later in a word are left out.
_STARTS = 10
_COMMON_HAN = range(0x4E00, 0x9FA6)


def letter_keys(tokens: Tokens) -> tf.Tensor:
    """[batch, length, 20]: each token's runs of three and four letters, with its ends marked."""
    distinct, index = tf.unique(tf.reshape(tokens.values, [-1]))
    sizes, starts = np.repeat(_SIZES, _STARTS), np.tile(np.arange(_STARTS), len(_SIZES))
    marked = tf.repeat(("<" + distinct + ">")[:, None], len(sizes), axis=1)
    lengths = tf.strings.length(marked)
    fits = (starts + sizes <= lengths) & (lengths > 4)
    runs = tf.strings.substr(
        marked, *(tf.where(fits, n.astype(np.int32), 0) for n in (starts, sizes))
    )
    keys = token_keys(tf.where(fits, "#" + runs, ""))
    return tf.gather(keys, tf.reshape(index, tf.shape(tokens.values)))


class SoundKeys(tf.Module):
    """[batch, length, 2]: a Han character's toneless pinyin, alone and with the next one's."""

    def __init__(self) -> None:
        super().__init__()
        characters = list(map(chr, _COMMON_HAN))
        sounds = [f"/{sound}" for sound in lazy_pinyin(characters)]
        keys, values = (token_keys(tf.constant(texts)).numpy() for texts in (characters, sounds))
        self.sounds = phrase_table(keys, values, 0)

    def __call__(self, tokens: Tokens) -> tf.Tensor:
        own = self.sounds.lookup(token_hashes(tokens))
        return tf.stack([own, bigram_keys(own) * tf.sign(own)], axis=2)
