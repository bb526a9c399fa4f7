"""What keeps a label with few rows from being drowned by the others."""

import numpy as np

# A label with fewer rows than this weighs as much as if it had this many.
_LEAST_ROWS = 5
# So does one with less than this share of the average label's rows, up to `_MOST_WEIGHT` times.
_LEAST_SHARE, _MOST_WEIGHT = 0.25, 25
# Of two labels, a rare one may take this share of the other's rows. With more labels each matters
# less, and the share falls with the square of their number.
_TAKEN_OF_TWO = 0.02
_LEAST_HELD_ROWS = 100
# The weight above which a label's odds are raised that far.
_VERY_RARE = 2


def share_weights(gold: np.ndarray, labels: int) -> np.ndarray:
    """For each label: above 1 if it is rare beside the others."""
    sizes = np.maximum(np.bincount(gold, minlength=labels), 1)
    return np.clip(_LEAST_SHARE * sizes.mean() / sizes, 1, _MOST_WEIGHT).astype(np.float32)


def label_weights(gold: np.ndarray, labels: int) -> np.ndarray:
    """What a training row of each label counts for."""
    sizes = np.maximum(np.bincount(gold, minlength=labels), 1)
    return np.maximum(share_weights(gold, labels), _LEAST_ROWS / sizes, dtype=np.float32)


def has_rare_label(gold: np.ndarray, labels: int) -> bool:
    return len(gold) >= _LEAST_HELD_ROWS and share_weights(gold, labels).max() > _VERY_RARE


def rare_offsets(gold: np.ndarray, held_logits: np.ndarray, held_gold: np.ndarray) -> np.ndarray:
    """What to add to each label's logit, since a model learns a few rows by heart at any weight.

    A rare label has too few held-out rows to go by, so the other labels' rows set the limit.
    """
    rows, labels = held_logits.shape
    weights = share_weights(gold, labels)
    offsets, rare = np.log(weights), np.flatnonzero(weights > _VERY_RARE)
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
