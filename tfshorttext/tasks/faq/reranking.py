"""Weigh the evidence for each candidate, and decide whether the best one is a match."""

import numpy as np
import tensorflow as tf

from tfshorttext.tasks.faq.retrieval import Candidates
from tfshorttext.training.table import Batch

TOP_K = 5
# Each kind of evidence in order, and the weights that fitting starts from, with an encoder and
# without one. They were chosen on the tuning domains of benchmarks/meaning.
_PRIORS = {
    "cosine": (11.2, 0.0),
    "damped cosine": (10.6, 0.0),
    "TF-IDF cosine": (-3.0, 1.0),
    "message's terms in the question": (-4.2, -4.0),
    "question's terms in the message": (1.4, 2.5),
    "TF-IDF cosine with all of the answer's questions": (2.0, 3.0),
    "message's terms in those": (1.5, 2.0),
    "message's words aligned": (3.2, 5.2),
    "question's words aligned": (2.8, 4.3),
    "pair model's centred score": (3.0, 3.0),
    "bias": (-3.8, -4.3),
}
SEMANTIC, _TF_IDF, _MESSAGE_COVERED = map(
    list(_PRIORS).index, ("cosine", "TF-IDF cosine", "message's words aligned")
)
_MOST_LOGIT, _STEP, _FAR = 40.0, 200.0, 1e4


class Reranker:
    """Its weights and threshold are set by calibration.py."""

    def __init__(self, has_encoder: bool, has_pair_model: bool) -> None:
        prior = np.array([weights[not has_encoder] for weights in _PRIORS.values()])
        self.weights = prior if has_pair_model else np.delete(prior, -2)
        # How far each kind of doubt is heeded.
        self.heed = np.ones(3, np.float32)
        self.threshold = 0.5

    def logits(self, found: Candidates) -> tf.Tensor:
        """[batch, candidates]: how close each is to the message, whatever the doubts."""
        weights = self.weights.astype(np.float32)
        logits = tf.reduce_sum(found.evidence * weights[:-1], axis=2) + weights[-1]
        return tf.where(found.valid, logits, -_FAR)

    def scores(self, found: Candidates) -> tf.Tensor:
        """[batch, candidates]: the chance that each answers the message.

        A message that is a near miss of its closest entry is not answered by the next one: the
        doubted share of each candidate counts against all the others, as does an entry with no
        answer. A candidate that covers the whole message has no such rivals.
        """
        odds = tf.exp(tf.minimum(self.logits(found), _MOST_LOGIT))
        doubt = tf.reduce_max(found.doubts * self.heed, axis=2)
        against = odds * tf.where(tf.equal(found.answers, ""), 1.0, doubt)
        rivals = tf.reduce_sum(against[:, None] * (1 - tf.eye(tf.shape(odds)[1])), axis=2)
        rivals *= 1 - found.evidence[..., _MESSAGE_COVERED] ** 4
        return (1 - doubt) * odds / (1 + odds + rivals)

    def __call__(self, found: Candidates, readable: tf.Tensor) -> Batch:
        scores = tf.where(found.exact, 1.0, self.scores(found))
        # The stored question itself comes first, then the matches, each group by closeness.
        standing = tf.cast(found.exact, tf.float32) + tf.cast(scores >= self.threshold, tf.float32)
        ranks = self.logits(found) + _STEP * standing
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


def _never_rising(scores: tf.Tensor) -> tf.Tensor:
    """No candidate scores above a closer one that is in doubt."""
    places = tf.range(tf.shape(scores)[1])
    return tf.reduce_min(tf.where(places <= places[:, None], scores[:, None], 1.0), axis=2)
