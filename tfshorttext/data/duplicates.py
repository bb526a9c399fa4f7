"""When two rows are the same example."""

import unicodedata
from collections.abc import Hashable

from tfshorttext.data.examples import Example


def fold(text: str) -> str:
    """A text without case, width or spacing, which a model hardly sees either."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def sentences(row: Example) -> tuple[str, ...]:
    """The row's one or two folded texts. A pair's order does not count."""
    if row.text_b is None:
        return (fold(row.text),)
    return tuple(sorted((fold(row.text), fold(row.text_b))))


def target(row: Example) -> Hashable:
    """What a model should answer for the row."""
    slots = tuple((s.name, s.role, fold(row.text[s.start : s.end])) for s in row.spans)
    return row.all_labels or row.answer, slots
