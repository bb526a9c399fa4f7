"""Vectors for n-grams, fitted so that a text's sum of them is near those of its paraphrases."""

import numpy as np
import tensorflow as tf
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from tfshorttext.data.augment.paraphrases import paraphrase_groups
from tfshorttext.tasks.job import Job
from tfshorttext.text.ngrams import NGrams
from tfshorttext.text.preprocessor import Preprocessor
from tfshorttext.text.tokens import Tokens

_MOST_NGRAMS, _MOST_TEXTS, _CHUNK = 10_000, 40_000, 4096
# How much a token, a bigram, an edge of the text and a stem count.
_KIND_WEIGHTS = np.array([1, 0.5, 0.25, 1], np.float32)
# These turn a cosine into rough log odds, which the dev part then corrects.
_SLOPE, _EVEN = 5.0, 0.5


class NGramVectors(tf.Module):
    """A ridge regression from a text's TF-IDF vector to the mean one of its paraphrase group.

    It learns which words stand for each other from far fewer pairs than a network needs.
    """

    def __init__(self, job: Job, preprocessor: Preprocessor) -> None:
        super().__init__()
        group_of = paraphrase_groups(job.train.rows)
        sizes = np.bincount(list(group_of.values()))
        # Texts that have paraphrases come first, group by group. The others only weigh the n-grams.
        texts = sorted(group_of, key=lambda text: (sizes[group_of[text]] == 1, group_of[text]))
        texts = texts[:_MOST_TEXTS]
        groups = np.array([group_of[text] for text in texts])
        self.ngrams = NGrams(preprocessor, texts, _MOST_NGRAMS)
        counts = self._counts(preprocessor, texts)
        rarity = 1 + np.log((1 + len(texts)) / (1 + (counts > 0).sum(axis=0)))
        weights = (rarity * _KIND_WEIGHTS[self.ngrams.columns]).astype(np.float32)
        linked = sizes[groups] > 1
        vectors = _regress(
            normalize(counts @ sparse.diags_array(weights))[linked],
            groups[linked],
            job.settings.task.ngram_vectors,
        )
        self.vectors = tf.Variable(vectors * weights[:, None], trainable=False)

    def __call__(self, tokens: Tokens) -> tf.Tensor:
        """[pairs, 1] log odds of a match, from the first texts followed by the second ones."""
        ids = self.ngrams(tokens)
        at = tf.where(ids > 0)
        sums = tf.math.unsorted_segment_sum(
            tf.gather(self.vectors, tf.gather_nd(ids, at)), at[:, 0], tf.shape(ids)[0]
        )
        a, b = tf.split(tf.math.l2_normalize(sums, axis=1), 2)
        return _SLOPE * (tf.reduce_sum(a * b, axis=1, keepdims=True) - _EVEN)

    def _counts(self, preprocessor: Preprocessor, texts: list[str]) -> sparse.csr_array:
        chunks = []
        for start in range(0, len(texts), _CHUNK):
            ids = self.ngrams(preprocessor(tf.constant(texts[start : start + _CHUNK]))).numpy()
            rows, found = np.nonzero(ids)[0], ids[ids > 0]
            ones, shape = np.ones(len(rows), np.float32), (len(ids), self.ngrams.size)
            chunks.append(sparse.csr_array((ones, (rows, found)), shape))
        return sparse.vstack(chunks, "csr")


def _regress(texts: sparse.csr_array, groups: np.ndarray, size: int) -> np.ndarray:
    """[n-grams, at most `size`] weights. They are zero if no two groups can be told apart."""
    if len(set(groups)) < 2:
        return np.zeros((texts.shape[1], 1), np.float32)
    members = sparse.csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))))
    centres = normalize((members @ texts)[groups])
    _, _, axes = randomized_svd(centres, size, n_iter=2, random_state=0)
    targets = centres @ axes.T
    targets = normalize(targets - targets.mean(axis=0))
    ridge = Ridge(fit_intercept=False, solver="sparse_cg", tol=1e-2).fit(texts, targets)
    return ridge.coef_.T.reshape(texts.shape[1], -1).astype(np.float32)
