"""Each class's scores and mistakes, and how many of those a page has room for."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tfshorttext.reports.comparisons import Comparison
from tfshorttext.tasks.metrics.labels import per_name

LISTED_CLASSES = 2_000
LISTED_MISTAKES = 4_000


@dataclass(frozen=True)
class ClassResult:
    """`missed` and `extra` are positions of rows that lack the class, or wrongly have it."""

    name: str
    scores: dict[str, Any]
    missed: list[int]
    extra: list[int]


def weakest_first(comparison: Comparison, mistakes: Sequence[int]) -> list[ClassResult]:
    """By F1. A class that no row expects has an F1 of 0 that says little, so it comes last."""
    expected, predicted = comparison.expected, comparison.predicted
    hits = (set(wanted) & set(given) for wanted, given in zip(expected, predicted, strict=True))
    counts = (
        Counter(item.name for row in side for item in row) for side in (hits, predicted, expected)
    )
    missed: dict[str, list[int]] = defaultdict(list)
    extra: dict[str, list[int]] = defaultdict(list)
    for position in mistakes:
        wanted, given = set(expected[position]), set(predicted[position])
        for positions, items in ((missed, wanted - given), (extra, given - wanted)):
            for name in {item.name for item in items}:
                positions[name].append(position)
    classes = [
        ClassResult(name, scores, missed[name], extra[name])
        for name, scores in per_name(*counts).items()
    ]
    return sorted(classes, key=_weakness)


def longest_list(classes: Sequence[ClassResult]) -> int:
    """Where to cut each list of mistakes for all to fit a page. Every list keeps at least one."""
    sizes = [len(positions) for own in classes for positions in (own.missed, own.extra)]
    cuts = range(1, max(sizes, default=0) + 1)
    fitting = bisect_right(cuts, LISTED_MISTAKES, key=lambda cut: sum(min(n, cut) for n in sizes))
    return max(fitting, 1)


def _weakness(own: ClassResult) -> tuple[bool, float, int]:
    return not own.scores["support"], own.scores["f1"], -len(own.missed) - len(own.extra)
