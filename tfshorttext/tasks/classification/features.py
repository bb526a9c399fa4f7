"""From a message, and perhaps its answer, to everything that a classifier reads of it."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import tensorflow as tf

from tfshorttext.tasks.front_ends import PieceFeatures, TokenFeatures, make_preprocessor
from tfshorttext.tasks.job import Job
from tfshorttext.text.ngrams import NGrams, word_keys
from tfshorttext.text.preprocessor import Preprocessor
from tfshorttext.text.segmenter import jieba_dictionary
from tfshorttext.text.tokens import Tokens
from tfshorttext.training.table import Batch

_MOST_WORDS = 110_000
# Of jieba's dictionary, these many tell what is common in Chinese at large.
_COMMON_WORDS = 40_000


@cache
def _common_words() -> tuple[list[str], np.ndarray]:
    words, counts = zip(*Counter(jieba_dictionary()).most_common(_COMMON_WORDS), strict=True)
    return list(words), np.array(counts)


class Words(tf.Module):
    """Ids for tokens and pairs of them: those of the given texts, and of common Chinese words."""

    def __init__(self, preprocessor: Preprocessor, texts: Sequence[str], language: str) -> None:
        super().__init__()
        common, counts = _common_words() if language == "zh" else ([], np.zeros(0))
        self.ngrams = NGrams(preprocessor, [*texts, *common], _MOST_WORDS, word_keys)
        # For each id, its expected count in one token of ordinary text.
        self.general = np.zeros(self.ngrams.size + 1)
        if common:
            ids = self(preprocessor(tf.constant(common))).numpy()
            weights = counts[:, None, None] * (ids != 0)
            np.add.at(self.general, ids, weights / weights[..., 0].sum())
            self.general[-1] = 0

    def __call__(self, tokens: Tokens) -> tf.Tensor:
        return self.ngrams.with_unknown(tokens)


class MessageFeatures(tf.Module):
    """A front end's inputs for the network, and `words`, by which the message's scope is judged."""

    def __init__(
        self, job: Job, front: PieceFeatures | TokenFeatures, others: Sequence[str], language: str
    ) -> None:
        super().__init__()
        self.front = front
        has_tokens = isinstance(front, TokenFeatures)
        self.preprocessor = front.preprocessor if has_tokens else make_preprocessor(job)
        self.words = Words(self.preprocessor, [*job.texts, *others], language)
        # Further inputs, by name, that a model makes from the tokens.
        self.extra: dict[str, Callable[[Tokens], tf.Tensor]] = {}

    def __call__(self, text: tf.Tensor, answer: tf.Tensor | None = None) -> Batch:
        tokens = self.preprocessor(text)
        if isinstance(self.front, TokenFeatures):
            batch = self.front.of_tokens(tokens, answer)
        else:
            batch = self.front(text, answer)
        extra = {name: make(tokens) for name, make in self.extra.items()}
        return batch | extra | {"words": self.words(tokens)}
