"""The score from which a model calls something a match."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Threshold:
    """It lies from `low` to `high`, which are equal when the model records it."""

    low: float
    high: float

    @property
    def recorded(self) -> bool:
        return self.low == self.high

    def __str__(self) -> str:
        if self.recorded:
            return f"{self.low:.4g}"
        # Rounded outward, so that the range still holds it.
        low, high = math.floor(self.low * 1000), math.ceil(self.high * 1000)
        return f"between {low / 1000:g} and {high / 1000:g}"


def threshold_in_use(
    manifest: Mapping[str, Any], predictions: Sequence[Mapping[str, Any]]
) -> Threshold | None:
    """The recorded one, or else the gap between the scores that matched and those that did not."""
    if "threshold" in manifest:
        return Threshold(manifest["threshold"], manifest["threshold"])
    scored = [row for row in predictions if math.isfinite(row["score"])]
    low = max((row["score"] for row in scored if not row["match"]), default=0.0)
    high = min((row["score"] for row in scored if row["match"]), default=1.0)
    return Threshold(low, high) if scored and low < high else None
