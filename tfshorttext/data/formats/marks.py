"""Slots given as a text in pieces, some of them named, or as marks inside the text."""

import json
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from tfshorttext.data.examples import Span
from tfshorttext.data.formats.table import cell_text
from tfshorttext.data.formats.tags import TAG, is_wide, join_tokens, tags_to_spans

Marked = tuple[str, list[Span]]
Notation = Callable[[str], Marked | None]  # Gives None for a text that is not written in it.

# [value](name), [value](name:synonym), [value]{"entity": name} and [value][{"entity": name}]
RASA = re.compile(
    r"\[(?P<value>[^\[\]]+)\]"
    r"(?:\((?P<name>[^():]+)(?::(?P<canonical>[^()]*))?\)"
    r"|(?P<json>\{[^{}]*\}|\[\{[^\[\]]*\}\]))"
)
# Outside a Rasa file, [this](https://example.com) is a link and [表情:微笑] is a smiley.
_RASA_STRICT = re.compile(
    r"\[(?P<value>[^\[\]]+)\]"
    r"(?:\((?P<name>[\w-]+)(?::(?P<canonical>[^()/]*))?\)"
    r"""|(?P<json>\{\s*"entity"[^{}]*\}))"""
)
_COLON = re.compile(
    r"\[\s?(?P<name>[\w.-]+(?=\s:\s)|[a-z][a-z_.\d-]*)\s?:\s?(?P<value>[^\[\]]+?)\s?\]"
)
_BRACES = re.compile(r"\{\{(?P<name>\w+):(?P<value>[^{}]+)\}\}")
_HTML = r"[abipsu]|em|strong|span|div|font|h\d|li|[ou]l|t[dhr]|su[bp]|code|pre|title|mark"
_ELEMENT = re.compile(rf"<(?!(?i:{_HTML})>)(?P<name>\w+)>(?P<value>[^<>]+)</(?P=name)>")
_WORD_AND_TAG = re.compile(r"(\S+)/([A-Za-z][A-Za-z_.\d-]*)")


class Piece(NamedTuple):
    """A stretch of text. If it has a name, it is a slot."""

    text: str
    name: str | None = None
    role: str = ""
    canonical: str = ""


def from_pieces(pieces: Iterable[Piece]) -> Marked:
    texts, spans, end = [], [], 0
    for text, name, role, canonical in pieces:
        texts.append(text)
        start, end = end, end + len(text)
        if name and text.strip():
            spans.append(Span(name, start, end, role, canonical))
    return "".join(texts), spans


def from_marks(pattern: re.Pattern[str], text: str) -> Marked | None:
    """The text without its marks. Gives None if a mark holds JSON that names no entity."""
    pieces: list[Piece] = []
    done = 0
    for match in pattern.finditer(text):
        if not (slot := _slot(match)).name:
            return None
        pieces += [Piece(text[done : match.start()]), slot]
        done = match.end()
    return from_pieces([*pieces, Piece(text[done:])])


def from_word_tags(line: str) -> Marked | None:
    """`我想去/o 成都/ns`, or the same with BIO tags."""
    matches = [_WORD_AND_TAG.fullmatch(token) for token in line.split()]
    pairs = [(match[1], match[2]) for match in matches if match and "//" not in match[0]]
    if not pairs or len(pairs) < len(matches):
        return None
    words = [word for word, _ in pairs]
    characters = all(len(word) == 1 for word in words)
    text = join_tokens(words)
    return text, tags_to_spans(text, words, [_bio(*pair, characters) for pair in pairs])


def as_cell(text: str, spans: list[Span]) -> list[dict[str, Any]]:
    """Spans for a table. Each carries its value, so its offsets leave no doubt."""
    return [
        {"start": s.start, "end": s.end, "label": s.name, "text": text[s.start : s.end]}
        | {key: given for key, given in (("role", s.role), ("value", s.canonical)) if given}
        for s in spans
    ]


def role_and_canonical(entity: dict[str, Any]) -> tuple[str, str]:
    """An entity's `role` and `value`. Lists and objects, such as a resolved date, are neither."""
    given = entity.get("role"), entity.get("canonical", entity.get("value"))
    role, value = (cell_text(v).strip() if isinstance(v, str | int | float) else "" for v in given)
    return role, value


def _bio(word: str, tag: str, characters: bool) -> str:
    """`New/LOC York/LOC` is one place, and `北京/ns 上海/ns` is two."""
    if tag == "o":
        return "O"
    if TAG.fullmatch(tag):
        return tag
    return f"{'B' if is_wide(word[0]) and not characters else 'I'}-{tag}"


def _slot(mark: re.Match[str]) -> Piece:
    if mark["name"]:
        canonical = mark.groupdict().get("canonical") or ""
        return Piece(mark["value"], mark["name"].strip("\"' "), canonical=canonical.strip())
    try:
        entity = json.loads(mark["json"] if mark["json"][0] == "[" else f"[{mark['json']}]")[0]
        return Piece(mark["value"], str(entity["entity"]), *role_and_canonical(entity))
    except (ValueError, TypeError, KeyError, RecursionError):
        return Piece(mark["value"])


NOTATIONS: dict[str, Notation] = {
    "[slot : value]": partial(from_marks, _COLON),
    "[value](slot)": partial(from_marks, _RASA_STRICT),
    "{{slot:value}}": partial(from_marks, _BRACES),
    "<slot>value</slot>": partial(from_marks, _ELEMENT),
    "word/tag": from_word_tags,
}
