"""The part of speech that jieba's dictionary gives a word, such as verb or place name."""

import numpy as np
import tensorflow as tf

from tfshorttext.text.characters import has_han
from tfshorttext.text.lexical import token_keys
from tfshorttext.text.phrases import phrase_table
from tfshorttext.text.segmenter import jieba_columns


class WordClasses(tf.Module):
    """Maps words to class ids below `size`. A word that the dictionary lacks gets 0.

    Without `han`, so does every word that has a Han character.
    """

    def __init__(self, han: bool = True) -> None:
        super().__init__()
        words, _, tags = jieba_columns()
        names, ids = np.unique(tags, return_inverse=True)
        self.size = len(names) + 1
        kept = np.array([han or not has_han([word]) for word in words])
        keys = token_keys(tf.constant(words)).numpy()
        self.table = phrase_table(keys[kept], ids[kept].astype(np.int32) + 1, 0)

    def __call__(self, words: tf.Tensor) -> tf.Tensor:
        return self.table.lookup(token_keys(words))
