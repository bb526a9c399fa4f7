"""Which messages teach the most when they are labelled."""

import heapq
from collections.abc import Callable

import numpy as np
from scipy import sparse

from tfshorttext.tasks.inspection.wording import nearest

_CANDIDATES, _NEIGHBOURS = 4000, 20
# A flagged message is either a false alarm or something new, however sure its label looks.
_FLAGGED_DOUBT = 0.5


def pick(
    vectors: sparse.csr_array,
    doubt: np.ndarray,
    flagged: np.ndarray,
    counts: np.ndarray,
    closeness: Callable[[np.ndarray], np.ndarray],
    count: int,
) -> list[int]:
    """Rows, best first. `closeness` gives some rows' cosines to the nearest labelled text."""
    worth = np.maximum(doubt, _FLAGGED_DOUBT * flagged) ** 3 * np.sqrt(counts)
    rows = np.argsort(-worth, kind="stable")[: max(_CANDIDATES, 2 * count)]
    neighbours, cosines = nearest(vectors[rows], vectors[rows], _NEIGHBOURS)
    return rows[_cover(neighbours, cosines**2, worth[rows], closeness(rows) ** 2, count)].tolist()


def _cover(
    neighbours: np.ndarray, reach: np.ndarray, worth: np.ndarray, settled: np.ndarray, count: int
) -> list[int]:
    """A label settles its own message, and its neighbours as far as it has `reach`.

    Each pick settles the most `worth` that is still open, so one like an earlier pick gains little.
    """

    def gain(row: int) -> float:
        near = neighbours[row]
        return float(worth[near] @ np.maximum(reach[row] - settled[near], 0))

    # A gain can only fall, so an old one that is still the highest once renewed is the best.
    queue, picked = sorted((-gain(row), row) for row in range(len(worth))), list[int]()
    while queue and len(picked) < count:
        row = heapq.heappop(queue)[1]
        if queue and (renewed := (-gain(row), row)) > queue[0]:
            heapq.heappush(queue, renewed)
            continue
        picked.append(row)
        settled[neighbours[row]] = np.maximum(settled[neighbours[row]], reach[row])
    return picked
