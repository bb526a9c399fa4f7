"""What a file's offsets count, and whether their ends are inclusive: told once, from all rows."""

import unicodedata
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from tfshorttext.data.examples import Span
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.tags import token_places
from tfshorttext.data.options import Unit

_LAST_SINGLE_UNIT = "\uffff"


class Claim(NamedTuple):
    """A span as the file gives it, with its value if the file gives one that is in the text."""

    name: str
    start: int
    end: int
    value: str | None = None
    role: str = ""
    canonical: str = ""


class Annotation(NamedTuple):
    text: str
    tokens: list[str]
    claims: list[Claim]


class Reading(NamedTuple):
    unit: Unit = "code-points"
    inclusive: bool = False


def choose_reading(source: Source, rows: list[Annotation]) -> Reading:
    """The reading under which the fewest spans miss their value, cut a word or leave the text."""
    rows = [row for row in rows if row.claims]
    units: list[Unit] = [source.options.offsets] if source.options.offsets else _units(rows)
    unverified = sum(claim.value is None for row in rows for claim in row.claims)
    # With no values to check, a few faulty spans must not make every end inclusive.
    handicap = 0.5 + (1 + unverified / 10 if unverified else 0)
    faults: dict[Reading, float] = {}
    for reading in (Reading(unit, inclusive) for inclusive in (False, True) for unit in units):
        least = handicap * reading.inclusive
        if least <= min(faults.values(), default=least):
            faults[reading] = least + sum(_faults(row, reading) for row in rows)
    best, *rivals = (reading for reading in faults if faults[reading] == min(faults.values()))
    for rival in rivals:
        best = _likelier(source, rows, best, rival)
    if best.unit != Reading().unit:
        source.note(
            f"The offsets of its slots count {best.unit.replace('utf-16', 'UTF-16 units')}."
        )
    if best.inclusive:
        source.note("The end offsets of its slots are inclusive.")
    return best


def locate(row: Annotation, reading: Reading) -> Iterator[Span | None]:
    """Each claim in code points, or None for one that has no place in the text."""
    starts, ends = _edges(row, reading.unit)
    for name, start, end, *_ in row.claims:
        end += reading.inclusive
        if starts is not None and ends is not None:
            start, end = starts.get(start, -1), ends.get(end, -1)
        yield Span(name, start, end) if 0 <= start < end <= len(row.text) else None


def cuts_a_word(text: str, span: Span) -> bool:
    around = (text[edge - 1 : edge + 1] for edge in (span.start, span.end) if edge)
    return any(
        unicodedata.combining(two[1]) or (two.isascii() and (two.isalpha() or two.isdigit()))
        for two in around
        if len(two) == 2
    )


def _units(rows: list[Annotation]) -> list[Unit]:
    units: list[Unit] = ["code-points"]
    if any(max(row.text) > _LAST_SINGLE_UNIT for row in rows):
        units.append("utf-16")
    if any(row.tokens for row in rows):
        units.append("tokens")
    return units


def _edges(row: Annotation, unit: Unit) -> tuple[dict[int, int] | None, dict[int, int] | None]:
    """The code point that each start and each end stands for."""
    if unit == "utf-16":
        widths = (1 + (character > _LAST_SINGLE_UNIT) for character in row.text)
        places = {offset: i for i, offset in enumerate(accumulate(widths, initial=0))}
        return places, places
    if unit == "tokens":
        try:
            tokens = token_places(row.text, row.tokens)
        except ValueError:
            return {}, {}
        starts = {i: start for i, (start, _) in enumerate(tokens)}
        return starts, {i: end for i, (_, end) in enumerate(tokens, 1)}
    return None, None


def _faults(row: Annotation, reading: Reading) -> int:
    edges = {at for side in _edges(row, "tokens") for at in (side or {}).values()}

    def fits(claim: Claim, span: Span | None) -> bool:
        if span is None:
            return False
        if claim.value is not None:
            return row.text[span.start : span.end].strip() == claim.value.strip()
        return {span.start, span.end} <= edges if edges else not cuts_a_word(row.text, span)

    return sum(not fits(*pair) for pair in zip(row.claims, locate(row, reading), strict=True))


def _likelier(source: Source, rows: list[Annotation], first: Reading, second: Reading) -> Reading:
    """Of two readings that fit equally, the one whose values also occur where both agree."""
    agreed, disputed = set(), []
    for row in rows:
        for claim, *spans in zip(row.claims, locate(row, first), locate(row, second), strict=True):
            one, other = (row.text[span.start : span.end] if span else "" for span in spans)
            if one == other:
                agreed.add(one)
            elif claim.value is None:
                disputed.append((one, other))
    agreed.discard("")
    ones, others = (sum(pair[i] in agreed for pair in disputed) for i in (0, 1))
    if disputed and ones == others:
        one, other = max(disputed, key=all)
        raise source.error(
            f"its offsets can be read in two ways. If one slot is {one[:40]!r}, pass --offsets "
            f"{first.unit}. If it is {other[:40]!r}, pass --offsets {second.unit}."
        )
    return second if others > ones else first
