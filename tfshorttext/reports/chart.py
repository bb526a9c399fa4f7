"""A line chart's data and axes. templates/chart.html draws it as SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True)
class Axis:
    title: str
    ticks: list[float]
    format: str = "{:.0%}"

    def position(self, value: float) -> float:
        """From 0 at the first tick to 1 at the last."""
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


@dataclass(frozen=True)
class Chart:
    """`radii` size the dots of a chart with one line. `diagonal` draws y = x behind it, and
    `band` marks the threshold in use as a range of x."""

    title: str
    caption: str
    x: Axis
    y: Axis
    lines: dict[str, list[Point]]
    radii: Sequence[float] = ()
    diagonal: bool = False
    band: tuple[float, float] | None = None


def round_ticks(values: Sequence[float], smallest_step: float = 0.01) -> list[float]:
    """Two to seven evenly spaced round numbers that enclose the values."""
    low, high = min(values), max(values)
    rough = max((high - low) / 5, smallest_step)
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    last = math.ceil(round(high / step, 6))
    first = min(math.floor(round(low / step, 6)), last - 1)
    # Values that are all zero get room above them, since nothing plotted is negative.
    first, last = (0, 1) if low >= 0 > first else (first, last)
    return [number * step for number in range(first, last + 1)]
