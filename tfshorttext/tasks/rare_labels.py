"""What keeps a label with few rows from being drowned by the others."""

import numpy as np

# A label with fewer rows than this weighs as much as if it had this many.
_LEAST_ROWS = 5
# A label with less than this share of the average label's rows is rare. It weighs as much as if it
# had `_LIFTED_TO` of them, up to `_MOST_WEIGHT` times.
_RARE_SHARE, _LIFTED_TO, _MOST_WEIGHT = 0.06, 0.25, 25
# Of two labels, a rare one may take this share of the other's rows. With more labels each matters
# less, and the share falls with the square of their number.
_TAKEN_OF_TWO = 0.02
_LEAST_HELD_ROWS = 100


def share_weights(gold: np.ndarray, labels: int) -> np.ndarray:
    """For each label: above 1 if it is rare beside the others."""
    sizes = np.maximum(np.bincount(gold, minlength=labels), 1)
    shares = sizes / sizes.mean()
    weights = np.where(shares < _RARE_SHARE, np.minimum(_LIFTED_TO / shares, _MOST_WEIGHT), 1)
    return weights.astype(np.float32)


def label_weights(gold: np.ndarray, labels: int) -> np.ndarray:
    """What a training row of each label counts for."""
    sizes = np.maximum(np.bincount(gold, minlength=labels), 1)
    return np.maximum(share_weights(gold, labels), _LEAST_ROWS / sizes, dtype=np.float32)


def has_rare_label(gold: np.ndarray, labels: int) -> bool:
    return len(gold) >= _LEAST_HELD_ROWS and share_weights(gold, labels).max() > 1


def rare_offsets(gold: np.ndarray, held_logits: np.ndarray, held_gold: np.ndarray) -> np.ndarray:
    """What to add to each label's logit, since a model learns a few rows by heart at any weight.

    A rare label has too few held-out rows to go by, so the other labels' rows set the limit.
    """
    rows, labels = held_logits.shape
    weights = share_weights(gold, labels)
    offsets, rare = np.log(weights), np.flatnonzero(weights > 1)
    right = held_logits.argmax(axis=1) == held_gold
    if rows < _LEAST_HELD_ROWS:
        return offsets
    for label in rare:
        others = held_logits[right & (held_gold != label)]
        if len(others):
            taken = _TAKEN_OF_TWO * (2 / labels) ** 2 / len(rare)
            gaps = others.max(axis=1) - others[:, label]
            # Among many labels, even a share of 0 would cost a row for each rare one.
            if taken * len(others) > 0.1:
                offsets[label] = max(offsets[label], np.quantile(gaps, taken, method="lower"))
    return offsets
