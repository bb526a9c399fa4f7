"""The kinds of evidence for a candidate, and what each counts for before any fitting.

The weights are logistic regressions on the tuning domains of benchmarks/meaning, each also with
courtesies added, with codes for answers, and as a smaller and a denser base. A difference in
meaning has no weight in ranking, so that a near miss stays with the entry that it misses.
"""

import numpy as np

# To rank the candidates and to accept one, with an encoder; then the same two without one.
_PRIORS = {
    "cosine above chance": (10.0, 3.4, 0.0, 0.0),
    "damped cosine": (9.6, 2.4, 0.0, 0.0),
    "cosine": (0.0, 0.0, 0.0, 0.0),
    "TF-IDF cosine": (0.0, 0.0, 0.0, -2.7),
    "message's terms in the question": (0.0, -5.4, -5.9, -2.9),
    "question's terms in the message": (0.0, 0.0, 0.0, 0.9),
    "TF-IDF cosine with the answer and all its questions": (0.0, 0.0, 6.7, 3.5),
    "message's terms in those": (2.5, 2.4, 6.9, 2.1),
    "message's words aligned": (-3.6, 0.0, 0.0, 0.0),
    "question's words aligned": (0.0, 0.0, 0.8, 3.3),
    "product of those": (12.6, 0.0, 9.0, 0.0),
    "synonyms": (2.9, 0.7, 2.1, 0.0),
    "the same words, with no conflict": (2.5, 0.0, 2.5, 0.0),
    "another member of a class": (0.0, -4.2, 0.0, -2.2),
    "another kind of question": (0.0, -2.0, 0.0, -2.1),
    "words added": (0.0, -5.2, 0.0, -7.0),
    "words left out": (0.0, -3.1, 0.0, -3.1),
    "both of those": (0.0, 4.9, 0.0, 6.5),
    "one word in place of one": (0.0, -3.2, 0.0, -1.8),
    "pair model's centred score": (3.0, 3.0, 3.0, 3.0),
    "bias": (-5.0, 1.8, -1.0, 0.8),
}
# Accepting also weighs the logarithm of a candidate's share of the ranking.
_SHARE = {True: 1.2, False: 2.0}
KINDS = list(_PRIORS)


def priors(has_encoder: bool, has_pair_model: bool) -> tuple[np.ndarray, np.ndarray]:
    """The weights for ranking, and those for accepting."""
    rows = np.array(list(_PRIORS.values()))
    rows = rows if has_pair_model else np.delete(rows, -2, axis=0)
    ranking, accepting = rows.T[:2] if has_encoder else rows.T[2:]
    return ranking, np.append(accepting, _SHARE[has_encoder])
