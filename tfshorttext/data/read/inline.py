"""Finding the column whose texts have their slots marked inside them."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from tfshorttext.data import names
from tfshorttext.data.examples import Span
from tfshorttext.data.formats.marks import NOTATIONS, Marked, from_word_tags
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Table, cell_text

_LEAST_SHARE = 0.2  # In fewer rows, brackets are likelier to be what people typed.


@dataclass(frozen=True)
class Marks:
    """`text` is the column with the same texts unmarked, if there is one, and else `column`."""

    notation: str
    column: int
    text: int

    def read(self, cells: list[Any]) -> Marked | None:
        plain = cell_text(cells[self.text])
        marked = NOTATIONS[self.notation](cell_text(cells[self.column]))
        if marked and self.text != self.column and _squeezed(plain) == _squeezed(marked[0]):
            return plain, _moved(marked, plain)
        return marked


def find_marks(source: Source, table: Table, roles: dict[str, int], wanted: bool) -> Marks | None:
    """`roles` are the user's choices. If slots are `wanted`, one mark is enough."""
    if table.fixed:
        return None
    free = [
        i for i in range(len(table.columns)) if i == roles.get("text") or i not in roles.values()
    ]
    texts = [roles["text"]] if "text" in roles else names.named("text", table.columns) or free
    for column in free:
        for notation in NOTATIONS:
            if not (stripped := _stripped(table, column, notation)):
                continue
            twin = _twin(table, [i for i in free if i != column], stripped)
            if twin is not None and roles.get("text", twin) in (twin, column):
                return Marks(notation, column, twin)
            if column not in texts or names.named("spans", table.columns):
                continue
            if wanted or len(stripped) >= _LEAST_SHARE * len(table.sample):
                return Marks(notation, column, column)
            source.note(f"Kept a few marks like {notation} as text. For slots, pass --task slots.")
    return None


def _stripped(table: Table, column: int, notation: str) -> dict[int, str]:
    """The sample's texts that mark a slot, by row, without their marks."""
    read, values = NOTATIONS[notation], table.values(column)
    if read is from_word_tags:
        # One word with a slash is a path or a label such as `faq/refund`.
        tagged = [value for value in values if "/" in value and " " in value and read(value)]
        if len(tagged) <= len(values) / 2:
            return {}
    elif not any("[" in value or "{{" in value or "</" in value for value in values):
        return {}
    results = enumerate(read(cell_text(cells[column])) for cells in table.sample)
    return {row: marked[0] for row, marked in results if marked and marked[1]}


def _twin(table: Table, columns: list[int], stripped: dict[int, str]) -> int | None:
    same = Counter(
        i
        for row, text in stripped.items()
        for i in columns
        if _squeezed(cell_text(table.sample[row][i])) == _squeezed(text)
    )
    return next((i for i, count in same.most_common(1) if count > len(stripped) / 2), None)


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _moved(marked: Marked, plain: str) -> list[Span]:
    """The spans in a text that is spaced differently: MASSIVE puts spaces around its marks."""
    old, new = ([i for i, c in enumerate(text) if not c.isspace()] for text in (marked[0], plain))
    places = dict(zip(old, new, strict=True))
    inside = ([places[i] for i in range(s.start, s.end) if i in places] for s in marked[1])
    moved = zip(marked[1], inside, strict=True)
    return [replace(span, start=at[0], end=at[-1] + 1) for span, at in moved]
