"""Rank the candidates, and decide whether the best one is a match.

These are two questions with weights of their own. Shared words make an entry the closest one, but
a near miss shares more of them than a paraphrase does.
"""

import numpy as np
import tensorflow as tf

from tfshorttext.tasks.faq.retrieval import Candidates
from tfshorttext.tasks.faq.weights import KINDS, priors
from tfshorttext.training.table import Batch

TOP_K = 5
_TF_IDF, _MESSAGE_COVERED = map(KINDS.index, ("TF-IDF cosine", "message's words aligned"))
_FAR = 1e4


class Reranker:
    """Its weights and threshold are set by calibration.py."""

    def __init__(self, has_encoder: bool, has_pair_model: bool) -> None:
        self.ranking, self.accepting = priors(has_encoder, has_pair_model)
        # How far each kind of doubt is heeded.
        self.heed = np.ones(3, np.float32)
        self.threshold = 0.5

    def ranks(self, found: Candidates) -> tf.Tensor:
        """[batch, candidates]: how close each is to the message, whatever the doubts."""
        return tf.where(found.valid, _weighed(found.evidence, self.ranking), -_FAR)

    def grounds(self, found: Candidates) -> tf.Tensor:
        """What accepting weighs: the evidence, and each candidate's share of the ranking.

        No answer at all has a share too, at rank 0. So has an entry that the message nearly
        misses, which keeps the message from passing to the next one.
        """
        shares = tf.nn.log_softmax(tf.pad(self.ranks(found), [[0, 0], [1, 0]]))
        return tf.concat([found.evidence, shares[:, 1:, None]], axis=2)

    def scores(self, found: Candidates) -> tf.Tensor:
        """[batch, candidates]: the chance that each answers the message."""
        doubt = tf.reduce_max(found.doubts * self.heed, axis=2)
        return (1 - doubt) * tf.sigmoid(_weighed(self.grounds(found), self.accepting))

    def __call__(self, found: Candidates, readable: tf.Tensor) -> Batch:
        scores = tf.where(found.exact, 1.0, self.scores(found))
        ranks = tf.where(found.exact, _FAR, self.ranks(found))
        # An entry with no answer is shown only when it wins, and then nothing has a score.
        silent = found.valid & tf.equal(found.answers, "")
        wins = ranks == tf.reduce_max(ranks, axis=1, keepdims=True)
        refused = tf.reduce_any(silent & wins, axis=1)
        ranks = tf.where(silent, tf.where(wins, _FAR, -_FAR), ranks)
        ranks, top = tf.math.top_k(ranks, tf.minimum(TOP_K, tf.shape(ranks)[1]))
        questions, answers = (
            tf.where(ranks > -_FAR, tf.gather(texts, top, batch_dims=1), "")
            for texts in (found.questions, found.answers)
        )
        # An unknown word is still evidence if a stored question has it, or a synonym.
        shared = found.evidence[..., _TF_IDF] + found.evidence[..., _MESSAGE_COVERED] > 0
        readable |= tf.reduce_any(found.exact | shared, axis=1)
        shown = (readable & ~refused)[:, None] & (ranks > -_FAR)
        scores = _never_rising(tf.where(shown, tf.gather(scores, top, batch_dims=1), 0.0))
        return {
            "answer": answers[:, 0],
            "question": questions[:, 0],
            "score": scores[:, 0],
            "match": scores[:, 0] >= self.threshold,
            "top_questions": questions,
            "top_answers": answers,
            "top_scores": scores,
        }


def _weighed(evidence: tf.Tensor, weights: np.ndarray) -> tf.Tensor:
    return tf.reduce_sum(evidence * weights.astype(np.float32), axis=2)


def _never_rising(scores: tf.Tensor) -> tf.Tensor:
    """No candidate scores above a closer one that is in doubt."""
    places = tf.range(tf.shape(scores)[1])
    return tf.reduce_min(tf.where(places <= places[:, None], scores[:, None], 1.0), axis=2)
