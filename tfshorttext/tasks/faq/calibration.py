"""Fit the reranker and its threshold to one knowledge base.

Everyday messages on other topics show how high a message scores by chance, which differs between
encoders and between bases. Held-out questions, where there are any, show the rest.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

from tfshorttext.tasks.faq.reranking import SEMANTIC, Reranker
from tfshorttext.tasks.faq.retrieval import Candidates

# A broad base answers some everyday messages rightly, so a tenth of them may score high.
_BY_CHANCE, _MOST_BY_CHANCE = 0.9, 0.6
_UNMATCHED, _LEAST_THRESHOLD, _MOST_THRESHOLD = 0.94, 0.2, 0.6
_PRIOR_STRENGTH = 0.1
# The shares of real messages that we expect to be on the base's topics with no entry, and off them.
_UNANSWERABLE, _OFF_TOPIC = 0.2, 0.1
# The share of right answers that each kind of doubt may cost, and the rows that vouch for it.
_TOLERATED, _PRIOR_ROWS = np.array([0.03, 0.02, 0.01]), 100
_THRESHOLDS = np.linspace(_LEAST_THRESHOLD, 0.98, 40)
_BLUR = 0.05


def fit_to_everyday(reranker: Reranker, everyday: Candidates, has_encoder: bool) -> None:
    if has_encoder:
        chance = np.quantile(everyday.evidence[..., SEMANTIC].max(axis=1), _BY_CHANCE)
        reranker.weights[-1] -= reranker.weights[SEMANTIC] * min(chance, _MOST_BY_CHANCE)
    high = np.quantile(np.max(reranker.scores(everyday), axis=1), _UNMATCHED)
    reranker.threshold = float(np.clip(high, _LEAST_THRESHOLD, _MOST_THRESHOLD))


def fit_to_held_out(
    reranker: Reranker, held: Candidates, right: np.ndarray, everyday: Candidates
) -> None:
    """`right` marks each question's own answer, and its other candidates are its hard negatives.

    Each question is also asked with its answer taken away, which is what a message that fits
    nothing looks like.
    """
    # Where paraphrases often differ in a word, such as a city or an amount, that is no near miss.
    cost = held.doubts[right].sum(axis=0) / (right.sum() + _PRIOR_ROWS)
    reranker.heed = np.minimum(_TOLERATED / np.maximum(cost, 1e-6), 1).astype(np.float32)

    parts = held, held._replace(valid=held.valid & ~right), everyday
    found = Candidates(*map(np.concatenate, zip(*parts, strict=True)))
    sizes = len(right), len(right), len(everyday.valid)
    shares = 1 - _UNANSWERABLE, _UNANSWERABLE, _OFF_TOPIC * sizes[0] / sizes[2]
    counts, right = np.repeat(shares, sizes), np.pad(right, [(0, sum(sizes[1:])), (0, 0)])
    reranker.weights = _weights(found, right, counts, reranker.weights)

    final = np.where(found.answers == b"", -1, reranker.scores(found))
    hits, scores = right[np.arange(len(right)), final.argmax(axis=1)], final.max(axis=1)
    gains = expit((scores - _THRESHOLDS[:, None]) / _BLUR) @ (counts * np.where(hits, 1, -1))
    # Among look-alike entries the safest course is never to answer, which helps nobody.
    highest = max(np.median(scores[hits]), _LEAST_THRESHOLD) if hits.any() else 1
    reranker.threshold = float(min(_THRESHOLDS[gains.argmax()], highest))


def _weights(
    found: Candidates, right: np.ndarray, counts: np.ndarray, prior: np.ndarray
) -> np.ndarray:
    valid = found.valid & (found.answers != b"")

    def cost(weights: np.ndarray) -> float:
        logits = np.where(valid, found.evidence @ weights[:-1] + weights[-1], -1e4)
        # The added column is the choice of no answer.
        losses = logsumexp(np.pad(logits, [(0, 0), (0, 1)]), axis=1) - (logits * right).sum(axis=1)
        return counts @ losses + _PRIOR_STRENGTH * np.sum((weights - prior) ** 2)

    return minimize(cost, prior, method="L-BFGS-B").x
