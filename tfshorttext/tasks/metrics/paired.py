"""Two models' scores on the same rows, and how sure the difference between them is."""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from tfshorttext.tasks.metrics.scorecard import RESAMPLES, Z_95, Interval, Scorecard

# What tasks call the share of rows that are wholly right, and its name where one has none.
_OF_WHOLE_ROWS = ("sentence_accuracy", "accuracy", "exact_match")
_ROWS_RIGHT = "rows_right"


class Difference(TypedDict):
    old: float
    new: float
    difference: float
    # 95%, of the difference.
    interval: Interval


def differences(old: Scorecard, new: Scorecard) -> dict[str, Difference]:
    """Each metric that both cards define, the task's main one first."""
    before, after, resampled = old.estimates(), new.estimates(), list(_resample(old, new))
    found = {}
    for name, first in before.items():
        if first is not None and (second := after.get(name)) is not None:
            change = second - first
            spread = [draw[name] for draw in resampled if name in draw]
            margin = Z_95 * float(np.std(spread, ddof=1)) if len(spread) > 1 else 1.0
            interval = max(change - margin, -1.0), min(change + margin, 1.0)
            found[name] = Difference(old=first, new=second, difference=change, interval=interval)
    return found | {name_of_rows_right(old): _paired_shares(old.right, new.right)}


def name_of_rows_right(card: Scorecard) -> str:
    """The name under which `differences` gives the share of rows that are wholly right."""
    names = card.estimates()
    return next((name for name in _OF_WHOLE_ROWS if name in names), _ROWS_RIGHT)


def _paired_shares(old: np.ndarray, new: np.ndarray) -> Difference:
    """Bonett and Price's interval, which holds even when only a few rows changed."""
    rows = len(old) + 2
    fixed, broken = (int((new & ~old).sum()) + 1) / rows, (int((old & ~new).sum()) + 1) / rows
    centre = fixed - broken
    margin = Z_95 * ((fixed + broken - centre**2) / rows) ** 0.5
    before, after = float(old.mean()), float(new.mean())
    interval = max(centre - margin, -1.0), min(centre + margin, 1.0)
    return Difference(old=before, new=after, difference=after - before, interval=interval)


def _resample(old: Scorecard, new: Scorecard) -> Iterator[dict[str, float]]:
    """Both cards get the same draw of rows, so the rows that they agree on add no noise."""
    random, size = np.random.default_rng(0), len(old.right)
    for _ in range(RESAMPLES):
        at = random.integers(size, size=size)
        before, after = _estimates_at(old, at), _estimates_at(new, at)
        yield {name: after[name] - before[name] for name in before.keys() & after.keys()}


def _estimates_at(card: Scorecard, at: np.ndarray) -> dict[str, float]:
    part = Scorecard(card.right[at], card.confidence[at], lambda own: card.measure(at[own]), {})
    return {name: value for name, value in part.estimates().items() if value is not None}
