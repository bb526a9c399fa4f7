"""A label such as `售后##退款` is a path in a tree, from its broadest level to its finest."""

from collections.abc import Iterable

LEVEL_SEPARATOR = "##"
MOST_LEVELS = 10  # A label with more is one name.


def path_of(label: str) -> list[str]:
    """The label's ancestors and then the label: `售后` and `售后##退款`."""
    parts = label.split(LEVEL_SEPARATOR)
    if not all(parts) or len(parts) > MOST_LEVELS:
        return [label]
    return [LEVEL_SEPARATOR.join(parts[:end]) for end in range(1, len(parts) + 1)]


def depth_of(labels: Iterable[str]) -> int:
    return max((len(path_of(label)) for label in labels), default=1)


def with_ancestors(labels: Iterable[str]) -> list[str]:
    return sorted({node for label in labels for node in path_of(label)})


def without_ancestors(labels: Iterable[str]) -> tuple[str, ...]:
    """Sorted, less those that another implies."""
    given = set(labels)
    return tuple(sorted(given.difference(*(path_of(label)[:-1] for label in given))))
