"""Graded rows, and the estimates and confidence intervals that follow from them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

Prediction = Mapping[str, Any]
# A boolean array stands for a share: one entry for each row that the metric counts.
Measures = dict[str, np.ndarray | float | None]
Interval = tuple[float, float]

Z_95 = 1.959964
RESAMPLES = 200


@dataclass(frozen=True)
class Scorecard:
    """One evaluation, row by row.

    `right` says which rows are wholly correct, and `confidence` how sure the model was of each.
    `measure` gives the metrics of the rows at some positions. `details` are tables and curves.
    """

    right: np.ndarray
    confidence: np.ndarray
    measure: Callable[[np.ndarray], Measures]
    details: dict[str, Any]

    def estimates(self) -> dict[str, float | None]:
        return _estimates(self._measure_all())

    def intervals(self) -> dict[str, Interval]:
        """95% intervals: Wilson's for a share of rows, else 1.96 bootstrap standard errors."""
        random, size = np.random.default_rng(0), len(self.right)
        draws = (random.integers(size, size=size) for _ in range(RESAMPLES))
        resamples = [_estimates(self.measure(draw)) for draw in draws]
        found = {
            name: _wilson(value)
            if isinstance(value, np.ndarray)
            else _bootstrap(value, [resample[name] for resample in resamples])
            for name, value in self._measure_all().items()
        }
        return {name: interval for name, interval in found.items() if interval}

    def share_intervals(self) -> dict[str, Interval]:
        """Only the intervals that need no resampling."""
        shares = {k: v for k, v in self._measure_all().items() if isinstance(v, np.ndarray)}
        return {name: found for name, hits in shares.items() if (found := _wilson(hits))}

    def mistakes(self) -> list[int]:
        """The positions of the wrong rows, most confident first."""
        order = np.argsort(-self.confidence, kind="stable")
        return order[~self.right[order]].tolist()

    def _measure_all(self) -> Measures:
        return self.measure(np.arange(len(self.right)))


def column(predictions: Sequence[Prediction], key: str, dtype: type = float) -> np.ndarray:
    """One output of every row. A diverged model's NaN counts as zero."""
    return np.nan_to_num(np.array([row[key] for row in predictions], dtype=dtype))


def ratio(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


def precision_recall_f1(hits: int, predicted: int, gold: int) -> dict[str, float | None]:
    return {
        "precision": ratio(hits, predicted),
        "recall": ratio(hits, gold),
        "f1": ratio(2 * hits, predicted + gold),
    }


def _estimates(measures: Measures) -> dict[str, float | None]:
    return {name: _estimate(value) for name, value in measures.items()}


def _estimate(value: np.ndarray | float | None) -> float | None:
    if isinstance(value, np.ndarray):
        return ratio(value.sum(), value.size)
    return None if value is None else float(value)


def _wilson(hits: np.ndarray) -> Interval | None:
    count, total = hits.sum(), hits.size
    if not total:
        return None
    spread = Z_95 * np.sqrt(count * (total - count) / total + Z_95**2 / 4)
    return _around((count + Z_95**2 / 2) / (total + Z_95**2), spread / (total + Z_95**2))


def _bootstrap(estimate: float | None, resampled: list[float | None]) -> Interval | None:
    # Centred on the estimate: a resample loses rare classes, which shifts its percentiles.
    defined = [value for value in resampled if value is not None]
    if estimate is None or len(set(defined)) < 2:
        return None
    return _around(estimate, Z_95 * float(np.std(defined, ddof=1)))


def _around(centre: float, margin: float) -> Interval:
    return float(max(0, centre - margin)), float(min(1, centre + margin))
