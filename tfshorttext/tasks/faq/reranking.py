"""Weigh the evidence for each candidate, and decide whether the best one is a match."""

import numpy as np
import tensorflow as tf
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

from tfshorttext.tasks.faq.retrieval import Candidates
from tfshorttext.training.table import Batch

TOP_K = 5
LEAST_HELD_OUT = 10

# Where fitting starts, and what holds with nothing to fit on. The weights are for the semantic
# cosine, the TF-IDF cosine, its two coverages and a pair model's centred score; then the bias.
_WITH_ENCODER = (14.0, 4.0, 1.0, 1.0, 5.0, -8.5)
_WITHOUT_ENCODER = (3.0, 10.0, 2.0, 2.0, 5.0, -3.5)
_PRIOR_STRENGTH = 0.1
# The share of real messages that we expect no entry to answer.
_UNANSWERABLE = 0.2
_THRESHOLDS = np.linspace(0.02, 0.98, 49)
_BLUR = 0.05


class Reranker:
    def __init__(self, has_encoder: bool, has_pair_model: bool) -> None:
        prior = np.array(_WITH_ENCODER if has_encoder else _WITHOUT_ENCODER)
        self.weights = prior if has_pair_model else np.delete(prior, -2)
        self.threshold = 0.5

    def fit(self, evidence: np.ndarray, valid: np.ndarray, right: np.ndarray) -> None:
        """Learn from held-out questions. The wrong candidates are their hard negatives.

        Each question is also asked with its answer taken away, which is what a message that
        fits nothing looks like.
        """
        evidence = np.concatenate([evidence, evidence])
        counts = np.repeat([1 - _UNANSWERABLE, _UNANSWERABLE], len(right))
        valid = np.concatenate([valid, valid & ~right])
        right, prior = np.concatenate([right, np.zeros_like(right)]), self.weights

        def logits(weights: np.ndarray) -> np.ndarray:
            return np.where(valid, evidence @ weights[:-1] + weights[-1], -1e4)

        def cost(weights: np.ndarray) -> float:
            # The added column is the choice of no answer.
            choices = np.pad(logits(weights), [(0, 0), (0, 1)])
            losses = logsumexp(choices, axis=1) - (choices[:, :-1] * right).sum(axis=1)
            return counts @ losses + _PRIOR_STRENGTH * np.sum((weights - prior) ** 2)

        self.weights = minimize(cost, prior, method="L-BFGS-B").x
        final = logits(self.weights)
        hits = right[np.arange(len(right)), final.argmax(axis=1)]
        scores = expit(final.max(axis=1))
        gains = expit((scores - _THRESHOLDS[:, None]) / _BLUR) @ (counts * np.where(hits, 1, -1))
        # Among look-alike entries the safest course is never to answer, which helps nobody.
        highest = np.median(scores[hits]) if hits.any() else 1
        self.threshold = float(min(_THRESHOLDS[gains.argmax()], highest))

    def __call__(self, found: Candidates, readable: tf.Tensor) -> Batch:
        weights = self.weights.astype(np.float32)
        logits = tf.reduce_sum(found.evidence * weights[:-1], axis=2) + weights[-1]
        logits = tf.where(found.exact, 1e4, tf.where(found.valid, logits, -1e4))
        top_logits, top = tf.math.top_k(logits, tf.minimum(TOP_K, tf.shape(logits)[1]))
        questions, answers = (
            tf.gather(tf.where(found.valid, texts, ""), top, batch_dims=1)
            for texts in (found.questions, found.answers)
        )
        # An unknown word is still evidence if a stored question has it too.
        readable |= tf.reduce_any(found.exact | (found.evidence[..., 1] > 0), axis=1)
        scores = tf.where(readable[:, None], tf.sigmoid(top_logits), 0.0)
        return {
            "answer": answers[:, 0],
            "question": questions[:, 0],
            "score": scores[:, 0],
            "match": scores[:, 0] >= self.threshold,
            "top_questions": questions,
            "top_answers": answers,
            "top_scores": scores,
        }
