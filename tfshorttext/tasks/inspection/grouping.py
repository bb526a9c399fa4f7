"""Messages that the model has no answer for, gathered into what may be new intents."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.preprocessing import normalize

from tfshorttext.tasks.inspection.wording import nearest, normal
from tfshorttext.tasks.inspection.words import word_spans

# A model flags only some of an unknown intent's messages, but is unsure of most. So this share of
# all messages is grouped with the flagged ones, up to a number that bounds the memory.
_UNSURE_SHARE, _MOST_GROUPED = 0.35, 5000
_NEIGHBOURS = 6
# The least mean cosine within a group, and its fewest different messages.
_ALIKE, _SMALLEST = 0.35, 4
_KEY_WORDS = 4
# A word in more than this share of the other messages, such as 的 or "my", comes last.
_USUAL = 0.04


def find_groups(
    vectors: sparse.csr_array, flagged: np.ndarray, doubt: np.ndarray, counts: np.ndarray
) -> list[np.ndarray]:
    """Each group's rows, most typical first. The group that holds the most doubt comes first."""
    wanted = (flagged | (doubt > np.quantile(doubt, 1 - _UNSURE_SHARE))).sum()
    rows = np.lexsort((-doubt, ~flagged))[: min(wanted, _MOST_GROUPED)]
    if len(rows) < _SMALLEST or not flagged.any():
        return []
    # Short messages share few words, so each borrows those of its neighbours.
    near, cosines = nearest(vectors[rows], vectors, _NEIGHBOURS)
    cells = np.repeat(np.arange(len(rows)), near.shape[1]), near.ravel()
    borrowed = sparse.csr_array((cosines.ravel(), cells), (len(rows), vectors.shape[0]))
    wide = normalize(borrowed @ vectors)
    alike = np.vstack([(wide[at : at + 500] @ wide.T).toarray() for at in range(0, len(rows), 500)])
    tree = linkage(np.maximum(1 - squareform(alike, checks=False), 0), "average")
    numbers = fcluster(tree, 1 - _ALIKE, "distance")
    groups = []
    for number in np.flatnonzero(np.bincount(numbers) >= _SMALLEST):
        own = np.flatnonzero(numbers == number)
        if flagged[rows[own]].any():
            groups.append(rows[own[np.argsort(-alike[np.ix_(own, own)].sum(axis=1))]])
    return sorted(groups, key=lambda group: -doubt[group] @ np.sqrt(counts[group]))


def key_words(texts: Sequence[str], groups: Sequence[np.ndarray]) -> list[list[str]]:
    """For each group, the words that are common in it and rare in the other texts."""
    if not groups:
        return []
    words = [_words(text) for text in texts]
    overall = Counter(word for own in words for word in own)

    def best(group: np.ndarray) -> list[str]:
        inside = Counter(word for row in group for word in words[row])
        telling = {
            word: (count - 0.9) * math.log(count / len(group) * (len(texts) + 1) / overall[word])
            for word, count in inside.items()
        }
        outside = len(texts) - len(group)
        usual = {word for word in inside if overall[word] - inside[word] > _USUAL * outside}
        return sorted(telling, key=lambda word: (word in usual, -telling[word]))[:_KEY_WORDS]

    return list(map(best, groups))


def _words(text: str) -> list[str]:
    text = normal(text)
    words = (text[start:end] for start, end in word_spans(text))
    return list(dict.fromkeys(word for word in words if word[0].isalnum()))
