"""Words that carry no meaning in a customer's question.

Published lists also hold negations and question words (不, 没, 怎么, 为什么, 吗), which decide
whether two questions match. This list leaves them out.
"""

import tensorflow as tf

from tfshorttext.text.tokens import Tokens
from tfshorttext.text.vocabulary import UNKNOWN, Vocabulary

_PARTICLES = "的 地 得 了 着 啊 呀 吧 呢 哦 哈 嗯 啦 嘛 哟 喔 唉 哎 之"
_COURTESIES = "你好 您好 请问 请 麻烦 谢谢 亲 一下 劳驾 哈喽"
_POINTERS = "这个 那个 这 那 就是 然后 那么 其实"
_ENGLISH = "a an the please hi hello thanks kindly just um uh"

STOP_WORDS = frozenset(f"{_PARTICLES} {_COURTESIES} {_POINTERS} {_ENGLISH}".split())


class StopWords(tf.Module):
    def __init__(self) -> None:
        super().__init__()
        self.words = Vocabulary(sorted(STOP_WORDS))

    def __call__(self, tokens: Tokens, begins: tf.Tensor) -> tf.Tensor:
        """Flags for the tokens to keep. A text made only of stop words keeps them all."""
        kept_words = self.words(tokens.merge(begins).values) == UNKNOWN
        word = tf.maximum(tf.cumsum(tf.cast(begins, tf.int32), axis=1) - 1, 0)
        kept = tf.gather(kept_words, word, batch_dims=1)
        return kept | ~tf.reduce_any(kept_words, axis=1, keepdims=True)
