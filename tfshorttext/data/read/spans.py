"""A cell of slot annotations, in any of the usual notations, as spans."""

from typing import Any

from tfshorttext.data.examples import Span
from tfshorttext.data.formats.marks import role_and_canonical
from tfshorttext.data.formats.table import NOT_ANNOTATED, cell_text
from tfshorttext.data.formats.tags import as_tags, join_tokens, tags_to_spans, token_places
from tfshorttext.data.read.cells import as_items
from tfshorttext.data.read.offsets import Annotation, Claim, Reading, locate

_NAME_KEYS = ("label", "labels", "slot", "slot_name", "entity_type", "type", "category", "tag")
_NAME_OR_VALUE_KEYS = ("entity", "name")
_VALUE_KEYS = ("text", "value", "mention", "filler", "word", *_NAME_OR_VALUE_KEYS)
_START_KEYS = (
    "start",
    "start_offset",
    "start_idx",
    "start_index",
    "start_pos",
    "startPos",
    "offset",
)
_END_KEYS = ("end", "end_offset", "end_idx", "end_index", "end_pos", "exclusive_end")
_UNREADABLE = (TypeError, ValueError, LookupError, OverflowError)


class BadSpans(Exception):
    """The row's annotation cannot be used. The message says why, the same for every such row."""


def holds_spans(cell: Any) -> bool:
    """Whether a cell is plainly an annotation, and not a label or a list of labels."""
    cell = _items(cell)
    if isinstance(cell, dict):
        return any(isinstance(value, dict) for value in cell.values())
    if not isinstance(cell, list | tuple) or not cell:
        return False
    return isinstance(cell[0], list | tuple | dict) or (len(cell) > 1 and bool(as_tags(cell)))


def marks_slots(cell: Any) -> bool:
    """The stricter test for a column of any name: it has a slot's tag, or its offsets and name."""
    if not holds_spans(cell) or isinstance(items := _items(cell), dict):
        return False
    if tags := as_tags(items):
        return "O" in tags and len(set(tags)) > 1
    try:
        claim = _from_offsets("", items[0], [])
    except BadSpans:
        return True
    except _UNREADABLE:
        return False
    return isinstance(items[0], dict) or not claim.name.isdigit()


def annotation(text: str, cell: Any, tokens: list[str]) -> Annotation:
    """What a cell claims. Tagged words come back joined as people type them."""
    if cell == NOT_ANNOTATED:
        raise BadSpans("not annotated")
    cell = _items(cell)
    try:
        if not cell:
            return Annotation(text, [], [])
        if isinstance(cell, dict):
            return Annotation(text, [], _from_values(text, cell))
        if tags := as_tags(cell):
            return _from_tags(text, tags, tokens)
        return Annotation(text, tokens, [_from_offsets(text, item, tokens) for item in cell])
    except _UNREADABLE:
        raise BadSpans("slots that are neither tag names nor start, end and label") from None


def exact(text: str, spans: list[Span]) -> Annotation:
    claims = [
        Claim(s.name, s.start, s.end, text[s.start : s.end], s.role, s.canonical) for s in spans
    ]
    return Annotation(text, [], claims)


def spans_of(row: Annotation, reading: Reading) -> tuple[Span, ...]:
    """Spans in order, with no space at their edges."""
    unique = set()
    for claim, span in zip(row.claims, locate(row, reading), strict=True):
        value = row.text[span.start : span.end] if span else ""
        if span is None or not value.strip() or not span.name:
            raise BadSpans("a misaligned span, empty, unnamed or outside the text")
        if claim.value is not None and claim.value.strip() not in value:
            raise BadSpans("a misaligned span, whose offsets miss its value")
        start = span.end - len(value.lstrip())
        canonical = "" if claim.canonical == value.strip() else claim.canonical
        unique.add(Span(span.name, start, start + len(value.strip()), claim.role, canonical))
    return tuple(sorted(unique, key=lambda span: (span.start, -span.end, span.name)))


def outermost(spans: tuple[Span, ...]) -> tuple[Span, ...]:
    """Of spans that overlap, the one that starts first and is longest: a token has one tag."""
    kept: list[Span] = []
    for span in spans:
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return tuple(kept)


def _items(cell: Any) -> Any:
    """spaCy wraps its offsets as `{"entities": [...]}`."""
    items = as_items(cell)
    return items["entities"] if isinstance(items, dict) and items.keys() == {"entities"} else items


def _from_tags(text: str, tags: list[str], tokens: list[str]) -> Annotation:
    if not tokens and len(words := text.split()) == len(tags):
        text, tokens = join_tokens(words), words
    for units in [tokens] if tokens else [list(text), list("".join(text.split()))]:
        if len(units) == len(tags):
            return exact(text, tags_to_spans(text, units, tags))
    raise BadSpans("misaligned tags, more or fewer than the tokens")


def _from_offsets(text: str, item: Any, tokens: list[str]) -> Claim:
    if isinstance(item, dict):
        return _from_object(text, item, tokens)
    if not isinstance(item, list | tuple):
        raise TypeError(item)
    start, end, name = item
    return Claim(_name(name), int(start), int(end))


def _from_object(text: str, item: dict[str, Any], tokens: list[str]) -> Claim:
    # A value that is nowhere in the text is a normalised form, as in Rasa.
    values = [k for k in _VALUE_KEYS if isinstance(item.get(k), str) and item[k] in text]
    keys = [key for key in _NAME_KEYS + _NAME_OR_VALUE_KEYS if item.get(key) is not None]
    key = keys[0]
    # `entity` is the name in Rasa and LUIS. Beside a `type`, as in CMeEE, it is the value.
    if key == "type" and "entity" in keys and "entity" not in values:
        raise BadSpans("a misaligned slot, whose value is not in the text")
    value = next((item[other] for other in values if other != key and item[other]), None)
    if "span" in item and tokens and value is None:  # SLURP lists the slot's tokens.
        places = token_places(text.lower(), [token.lower() for token in tokens])
        start, end = places[int(item["span"][0])][0], places[int(item["span"][-1])][1]
        return Claim(_name(item[key]), start, end, text[start:end])
    return Claim(_name(item[key]), *_ends(item), value, *role_and_canonical(item))


def _ends(item: dict[str, Any]) -> tuple[int, int]:
    if isinstance(item.get("span"), list):
        start, end = item["span"]
        return int(start), int(end)
    start = int([item[key] for key in _START_KEYS if key in item][0])
    if "endPos" in item:  # LUIS names the last character.
        return start, int(item["endPos"]) + 1
    ends = [int(item[key]) for key in _END_KEYS if key in item]
    return start, ends[0] if ends else start + int(item["length"])


def _name(name: Any) -> str:
    if isinstance(name, list):
        (name,) = name
    return cell_text(name).strip()


def _from_values(text: str, slots: dict[str, Any]) -> list[Claim]:
    """Each name has its value, its `text` and `span`, or CLUENER's `{value: [[first, last]]}`."""
    claims, values = [], []
    for name, given in slots.items():
        if isinstance(given, dict) and {"text", "span"} <= given.keys():
            claims.append(_from_object(text, given | {"label": name}, []))
        elif isinstance(given, dict):
            for value, places in given.items():
                seen = value if value in text else None
                claims += [Claim(name, int(a), int(b) + 1, seen) for a, b in places or ()]
        else:
            texts = map(cell_text, given if isinstance(given, list) else [given])
            values += [(name, value) for value in texts if value]
    # Longest first, so that 南京 does not take the place of 南京农业大学.
    free = text
    for name, value in sorted(values, key=lambda slot: -len(slot[1])):
        if value not in text:
            raise BadSpans("a misaligned slot, whose value is not in the text")
        start = (free if value in free else text).index(value)
        claims.append(Claim(name, start, start + len(value), value))
        free = free.replace(value, "\0" * len(value), 1)
    return claims
