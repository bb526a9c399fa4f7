"""The judges of pairs' labels: their wording, and what other pairs say of the same sentences."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler, normalize

from tfshorttext.data.duplicates import fold
from tfshorttext.data.examples import Examples
from tfshorttext.tasks.inspection.meanings import meanings
from tfshorttext.tasks.inspection.second_opinion import Labelling, folds_of, numbered, svm_scores
from tfshorttext.tasks.inspection.wording import Wording
from tfshorttext.text.language import language_of

_SVM_C, _FOLDS = 0.2, 20
# Sentences are placed among their partners in this many random dimensions.
_WIDTH = 256
# A sentence is joined with those that match it, and then with theirs, this many times.
_STEPS = 4


def labelling(examples: Examples, encoder: str) -> Labelling:
    rows = examples.rows
    labels, gold, copies = numbered(rows)
    texts = [text for row in rows for text in (row.text, row.text_b or "")]
    keys = np.array([fold(text) for text in texts], object)
    _, firsts, ids = np.unique(keys, return_index=True, return_inverse=True)
    texts, a, b = [texts[at] for at in firsts], ids[0::2], ids[1::2]
    words = Wording(texts).vectors
    vectors, used = meanings(texts, encoder, language_of(examples))
    crossed = sparse.hstack([words[a].minimum(words[b]), abs(words[a] - words[b]) / 2]).tocsr()
    alike = [(view[a] * view[b]).sum(axis=1) for view in (words, vectors) if view is not None]
    rng = np.random.default_rng(0)
    marks = normalize(rng.standard_normal((len(texts), _WIDTH), np.float32))
    sketch = normalize(words @ rng.standard_normal((words.shape[1], _WIDTH), np.float32))
    folds, weight = folds_of(gold, copies, _FOLDS), 1 / np.bincount(copies)[copies]

    def judge(trust: np.ndarray) -> np.ndarray:
        trust = trust * weight
        signs = np.zeros((len(rows), 0))
        for held in folds:
            rest = ~held
            same, other = (
                _links(a, b, trust * rest * (gold == kind), len(texts)) for kind in (1, 0)
            )
            found = [
                svm_scores(crossed[rest], gold[rest], trust[rest], crossed[held], 2, _SVM_C)[:, 1],
                *(own[held] for own in alike),
                *_by_partners(marks, same, other, a[held], b[held]),
                *_by_partners(sketch, same, other, a[held], b[held]),
            ]
            signs = signs if signs.size else np.zeros((len(rows), len(found)))
            signs[held] = np.stack(found, axis=1)
        # A dozen weights learn too little of any one row to hide its wrong label.
        signs = StandardScaler().fit_transform(signs)
        odds = LogisticRegression(C=0.3).fit(signs, gold, trust).decision_function(signs)
        return np.stack([-odds, odds], axis=1)[None].astype(np.float32) / 2

    return Labelling(labels, gold, copies, judge, used)


def _links(a: np.ndarray, b: np.ndarray, weights: np.ndarray, size: int) -> sparse.csr_array:
    links = sparse.csr_array((weights.astype(np.float32), (a, b)), (size, size))
    return links + links.T


def _by_partners(
    vectors: np.ndarray, same: Any, other: Any, a: np.ndarray, b: np.ndarray
) -> list[np.ndarray]:
    """How far each side, with the sentences that match it, is like the other and its opposites."""
    found = []
    for _ in range(_STEPS):
        vectors = normalize(vectors + same @ vectors)
        against = normalize(other @ vectors)
        crossed = vectors[a] * against[b] + vectors[b] * against[a]
        found += [(vectors[a] * vectors[b]).sum(axis=1), crossed.sum(axis=1)]
    return found
