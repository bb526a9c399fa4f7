"""The judges of a classifier's labels. None of them sees the row that it judges."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from tfshorttext.data.examples import Examples
from tfshorttext.tasks.classification.label_names import names_as_examples
from tfshorttext.tasks.inspection.meanings import meanings
from tfshorttext.tasks.inspection.second_opinion import Labelling, folds_of, numbered, svm_scores
from tfshorttext.tasks.inspection.wording import Wording, nearest
from tfshorttext.text.language import language_of

_SVM_C, _RIDGE = 0.4, 1.0
# A label's name is an example of it, and counts for this many rows.
_NAME_WEIGHT = 4.0
_VOTERS = 15
# Voters come from at most this many rows, so that the time grows no faster than the file.
_MOST_CANDIDATES = 15_000


def labelling(examples: Examples, encoder: str) -> Labelling:
    rows = examples.rows
    labels, gold, copies = numbered(rows)
    language = language_of(examples)
    names = names_as_examples(labels, language)
    texts = [row.text for row in (*rows, *names)]
    every_gold = np.append(gold, [labels.index(name.label or "") for name in names]).astype(int)
    words = Wording(texts).vectors
    vectors, used = meanings(texts, encoder, language)
    views = [words] if vectors is None else [words, vectors]
    parts = folds_of(gold, copies, 10 if len(rows) <= 2000 else 5)
    folds = [np.pad(held, (0, len(names))) for held in parts]
    voters = [_voters(view, copies) for view in views]

    def judge(trust: np.ndarray) -> np.ndarray:
        trust = np.append(trust, [_NAME_WEIGHT] * len(names))
        scores = np.zeros((len(views), len(texts), len(labels)), np.float32)
        for held in folds:
            known = every_gold[~held], trust[~held]
            scores[0, held] = svm_scores(words[~held], *known, words[held], len(labels), _SVM_C)
            if vectors is not None:
                scores[1, held] = _ridge_scores(vectors[~held], *known, vectors[held], len(labels))
        votes = [_votes(*own, every_gold, trust, len(labels)) for own in voters]
        return np.concatenate([scores[:, : len(rows)], votes])

    return Labelling(labels, gold, copies, judge, used)


def _ridge_scores(
    learnt: np.ndarray, gold: np.ndarray, trust: np.ndarray, asked: np.ndarray, labels: int
) -> np.ndarray:
    targets = np.where(gold[:, None] == np.arange(labels), np.float32(1), np.float32(-1))
    return Ridge(_RIDGE).fit(learnt, targets, trust).predict(asked)


def _voters(view: Any, copies: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's nearest other rows, with how much each has to say. Copies speak once."""
    firsts = np.unique(copies, return_index=True)[1]
    at = np.random.default_rng(0).permutation(firsts)[:_MOST_CANDIDATES]
    found, cosines = nearest(view[: len(copies)], view[at], _VOTERS + 1)
    return at[found], np.maximum(cosines, 0) ** 2 * (copies[at[found]] != copies[:, None])


def _votes(
    voters: np.ndarray, say: np.ndarray, gold: np.ndarray, trust: np.ndarray, labels: int
) -> np.ndarray:
    cells = np.repeat(np.arange(len(voters)), voters.shape[1]), gold[voters].ravel()
    votes = sparse.coo_array(((say * trust[voters]).ravel(), cells), (len(voters), labels))
    shares = votes.toarray() / (votes.sum(axis=1)[:, None] + 1e-6)
    return np.log(shares + 0.03, dtype=np.float32)
