"""Rows of n-gram ids as sparse counts."""

import numpy as np
from scipy import sparse

from tfshorttext.training.table import Sequences


def count_ids(ids: Sequences | np.ndarray, size: int) -> sparse.csr_array:
    """[rows, size]: how often each row has each id. Id 0 is left out.

    `ids` is a table's column, or padded rows of shape [rows, length, columns].
    """
    if isinstance(ids, Sequences):
        values = ids.values.numpy()[:-1]
        bounds = np.append(ids.starts.numpy(), len(values)) * values.shape[1]
    else:
        values, bounds = ids, np.arange(len(ids) + 1) * ids[0].size
    entries = (values.ravel() != 0).astype(np.float32), values.flatten(), bounds.astype(np.int32)
    counts = sparse.csr_array(entries, shape=(len(bounds) - 1, size))
    counts.eliminate_zeros()
    counts.sum_duplicates()
    return counts


def rarities(counts: sparse.csr_array) -> np.ndarray:
    """Each id's inverse document frequency. Id 0 gets 0."""
    rows, size = counts.shape
    rarity = np.log((1 + rows) / (1 + np.bincount(counts.indices, minlength=size))) + 1
    rarity[0] = 0
    return rarity.astype(np.float32)


def unit_rows(counts: sparse.csr_array, weights: np.ndarray) -> sparse.csr_array:
    """The weighted counts, scaled as `ngram_bag` scales them."""
    lengths = np.sqrt(counts @ weights**2 + 1)
    return sparse.diags_array(1 / lengths) @ counts @ sparse.diags_array(weights)
