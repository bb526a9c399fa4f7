"""A cell of slot annotations, in any of the usual notations, as spans."""

import json
from typing import Any

from tfshorttext.data.examples import Span
from tfshorttext.data.formats.table import cell_text
from tfshorttext.data.formats.tags import TAG, tags_to_spans

_NAME_KEYS = ("label", "entity", "name", "type", "slot", "labels")
_START_KEYS = ("start", "start_offset", "start_idx")
_END_KEYS = ("end", "end_offset", "end_idx")


class BadSpans(Exception):
    """The row's annotation cannot be used. The message says why, the same for every such row."""


def holds_spans(cell: Any) -> bool:
    """Whether a cell is plainly an annotation, and not a label or a list of labels."""
    cell = _decoded(cell)
    if isinstance(cell, dict):
        return any(isinstance(value, dict) for value in cell.values())
    if not isinstance(cell, list | tuple) or not cell:
        return False
    return isinstance(cell[0], list | tuple | dict) or (len(cell) > 1 and _are_tags(cell))


def parse_spans(text: str, cell: Any, tokens: Any = None) -> tuple[Span, ...]:
    """Spans in order, with no space at their edges."""
    cell = _decoded(cell)
    try:
        if not cell:
            spans = []
        elif isinstance(cell, dict):
            spans = _from_values(text, cell)
        elif _are_tags(cell):
            spans = _from_tags(text, cell, _decoded(tokens))
        else:
            spans = [_from_offsets(text, item) for item in cell]
    except (TypeError, ValueError, LookupError, OverflowError):
        raise BadSpans("slots that are neither tag names nor start, end and label") from None
    unique = {_trimmed(text, span) for span in spans}
    return tuple(sorted(unique, key=lambda span: (span.start, -span.end, span.name)))


def outermost(spans: tuple[Span, ...]) -> tuple[Span, ...]:
    """Of spans that overlap, the one that starts first and is longest: a token has one tag."""
    kept: list[Span] = []
    for span in spans:
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return tuple(kept)


def _decoded(cell: Any) -> Any:
    """In a CSV or a sheet, a list is JSON or is separated by spaces."""
    if not isinstance(cell, str):
        return cell
    try:
        return json.loads(cell) if cell.lstrip().startswith(("[", "{")) else cell.split()
    except (ValueError, RecursionError):
        return cell.split()


def _are_tags(items: Any) -> bool:
    return all(isinstance(item, str) and TAG.fullmatch(item) for item in items)


def _from_tags(text: str, tags: list[str], tokens: list[str] | None) -> list[Span]:
    for units in [tokens] if tokens else [text.split(), text, "".join(text.split())]:
        if len(units) == len(tags):
            return tags_to_spans(text, [cell_text(unit) for unit in units], tags)
    raise BadSpans("misaligned tags, more or fewer than the tokens")


def _from_offsets(text: str, item: Any) -> Span:
    value = None
    if isinstance(item, dict):
        value = item.get("text", item.get("value"))
        item = [_first(item, keys) for keys in (_START_KEYS, _END_KEYS, _NAME_KEYS)]
    if not isinstance(item, list | tuple):
        raise TypeError(item)
    start, end, name = item
    if isinstance(name, list):
        (name,) = name
    span = Span(cell_text(name).strip(), int(start), int(end))
    # A value that is nowhere in the text is a normalised form, as in Rasa.
    if isinstance(value, str) and value in text and value not in text[span.start : span.end]:
        raise BadSpans("a misaligned span, whose offsets miss its value")
    return span


def _first(item: dict[str, Any], keys: tuple[str, ...]) -> Any:
    return [item[key] for key in keys if key in item][0]


def _from_values(text: str, slots: dict[str, Any]) -> list[Span]:
    """`{name: value}`, or CLUENER's `{name: {value: [[first, last]]}}`."""
    spans, values = [], []
    for name, given in slots.items():
        if isinstance(given, dict):
            spans += [Span(name, int(a), int(b) + 1) for at in given.values() for a, b in at]
        else:
            texts = map(cell_text, given if isinstance(given, list) else [given])
            values += [(name, value) for value in texts if value]
    # Longest first, so that 南京 does not take the place of 南京农业大学.
    free = text
    for name, value in sorted(values, key=lambda slot: -len(slot[1])):
        if value not in text:
            raise BadSpans("a misaligned slot, whose value is not in the text")
        start = (free if value in free else text).index(value)
        spans.append(Span(name, start, start + len(value)))
        free = free.replace(value, "\0" * len(value), 1)
    return spans


def _trimmed(text: str, span: Span) -> Span:
    value = text[span.start : span.end]
    if not 0 <= span.start < span.end <= len(text) or not value.strip() or not span.name:
        raise BadSpans("a misaligned span, empty, unnamed or outside the text")
    start = span.end - len(value.lstrip())
    return Span(span.name, start, start + len(value.strip()))
