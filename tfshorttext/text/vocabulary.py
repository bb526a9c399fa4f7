"""Tokens to ids."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import tensorflow as tf

PADDING, UNKNOWN = 0, 1
RESERVED = 2


class Vocabulary(tf.Module):
    """Id 0 is padding, 1 is any unknown token, and `words[i]` has id `i + 2`."""

    def __init__(self, words: Sequence[str]) -> None:
        super().__init__()
        # Not a list attribute: TensorFlow would walk through every word when it saves.
        self._lines = "\n".join(words)
        self.size = len(words) + RESERVED
        ids = tf.constant([PADDING, *range(RESERVED, self.size)])
        initializer = tf.lookup.KeyValueTensorInitializer(["", *words], ids)
        self.table = tf.lookup.StaticHashTable(initializer, UNKNOWN)

    @classmethod
    def count(
        cls, texts: Iterable[Iterable[str]], min_count: int = 1, limit: int | None = None
    ) -> "Vocabulary":
        """The commonest tokens of the training texts."""
        counts = Counter(chain.from_iterable(texts)).most_common(limit)
        return cls([word for word, count in counts if count >= min_count])

    @property
    def words(self) -> list[str]:
        return self._lines.split("\n") if self._lines else []

    def __call__(self, values: tf.Tensor) -> tf.Tensor:
        return self.table.lookup(values)
