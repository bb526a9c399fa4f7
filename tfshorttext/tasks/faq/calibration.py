"""Fit the reranker and its threshold to one knowledge base.

Everyday messages on other topics show how high a message scores by chance, which differs between
encoders and between bases. Held-out questions, where there are any, show the rest.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from tfshorttext.tasks.faq.reranking import Reranker
from tfshorttext.tasks.faq.retrieval import Candidates

# A broad base answers some everyday messages rightly, so a few of them may match.
_UNMATCHED = 0.9
_LEAST_THRESHOLD, _USUAL_THRESHOLD, _MOST_THRESHOLD = 0.25, 0.35, 0.5
# The priors suit one wording an answer. This many held-out questions halve them, and then they
# pull on the fitted weights with this strength.
_HALVING_ROWS, _PRIOR_STRENGTH = 150, 0.15
# The shares of real messages that we expect to be on the base's topics with no entry, and off them.
_UNANSWERABLE, _OFF_TOPIC = 0.2, 0.1
# The share of right answers that each kind of doubt may cost, and the rows that vouch for it.
_TOLERATED, _PRIOR_ROWS = np.array([0.03, 0.02, 0.01]), 100
_THRESHOLDS = np.linspace(_LEAST_THRESHOLD, _MOST_THRESHOLD, 26)
_PRECISION = 0.8


def fit_to_everyday(reranker: Reranker, everyday: Candidates) -> None:
    high = np.quantile(_best(reranker, everyday, reranker.scores(everyday)), _UNMATCHED)
    reranker.threshold = float(np.clip(high, _USUAL_THRESHOLD, _MOST_THRESHOLD))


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
    answered = found.valid & (found.answers != b"")
    trust = 1 / (1 + sizes[0] / _HALVING_ROWS)
    ranking, accepting = trust * reranker.ranking, trust * reranker.accepting
    reranker.ranking = _fit_choice(found.evidence, answered, right, counts, ranking)

    grounds, answered, hits = (
        _best(reranker, found, own) for own in (reranker.grounds(found), answered, right)
    )
    reranker.accepting = _fit_choice(
        grounds[:, None], answered[:, None], hits[:, None], counts, accepting
    )
    scores = _best(reranker, found, reranker.scores(found))
    reranker.threshold = _threshold(scores, hits, counts * answered)


def _threshold(scores: np.ndarray, hits: np.ndarray, counts: np.ndarray) -> float:
    """The lowest at which enough of the matches are right."""
    precise = (scores >= _THRESHOLDS[:, None]) @ (counts * (hits - _PRECISION)) > 0
    lowest = _THRESHOLDS[precise].min(initial=_MOST_THRESHOLD)
    # Among look-alike entries the safest course is never to answer, which helps nobody.
    half = np.median(scores[hits]) if hits.any() else lowest
    return float(np.clip(half, _LEAST_THRESHOLD, lowest))


def _best(reranker: Reranker, found: Candidates, values: np.ndarray) -> np.ndarray:
    """Of `values`, [messages, candidates, ...], those of each message's best candidate."""
    return np.asarray(values)[np.arange(len(found.valid)), np.argmax(reranker.ranks(found), axis=1)]


def _fit_choice(
    evidence: np.ndarray,
    valid: np.ndarray,
    right: np.ndarray,
    counts: np.ndarray,
    prior: np.ndarray,
) -> np.ndarray:
    """Weights near `prior`, under which each row's `right` option is likely, or else none is."""

    def cost(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = np.where(valid, evidence @ weights, -1e4)
        # The added column is the choice of no answer.
        totals = logsumexp(np.pad(logits, [(0, 0), (0, 1)]), axis=1)
        errors = counts[:, None] * (np.exp(logits - totals[:, None]) - right)
        loss, pull = (
            counts @ (totals - (logits * right).sum(axis=1)),
            _PRIOR_STRENGTH * (weights - prior),
        )
        return loss + pull @ (weights - prior), np.tensordot(errors, evidence) + 2 * pull

    return minimize(cost, prior, jac=True, method="L-BFGS-B").x
