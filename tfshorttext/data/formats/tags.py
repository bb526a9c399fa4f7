"""Tokens with BIO, BIOES, BMES or BILOU tags, as a text with spans."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from tfshorttext.data.examples import Span
from tfshorttext.data.formats.table import cell_text

TAG = re.compile(r"O|[BIMESLU][-_]\S+")
BAIDU_SEPARATOR = "\x02"

_POSITION_LAST = re.compile(r"(\S+)-([BIMES])")


def as_tags(items: Sequence[object]) -> list[str] | None:
    """The items as tags, if they all are. PaddleNLP writes `LOC-B` for `B-LOC`."""
    texts = [item.strip() for item in items if isinstance(item, str)]
    if len(texts) < len(items):
        return None
    if all(map(TAG.fullmatch, texts)):
        return texts
    turned = [f"{m[2]}-{m[1]}" if (m := _POSITION_LAST.fullmatch(t)) else t for t in texts]
    return turned if all(map(TAG.fullmatch, turned)) else None


def join_tokens(tokens: Sequence[str], characters: bool = False) -> str:
    """The text as someone would type it: no spaces beside Chinese, nor between `characters`."""
    if characters or (all(len(token) == 1 for token in tokens) and any(map(is_wide, tokens))):
        return "".join(tokens)
    spaced = (
        right if is_wide(left[-1:]) or is_wide(right[:1]) else f" {right}"
        for left, right in pairwise(tokens)
    )
    return "".join((*tokens[:1], *spaced))


def token_text(token: object) -> str:
    """SLURP and spaCy write a token as an object."""
    if isinstance(token, dict):
        token = next((token[key] for key in ("surface", "text", "word") if key in token), token)
    return cell_text(token)


def token_places(text: str, tokens: Sequence[str]) -> list[tuple[int, int]]:
    """Where each token starts and ends. Raises ValueError for one that is not in the text."""
    places, end = [], 0
    for token in tokens:
        start = text.index(token, end)
        end = start + len(token)
        places.append((start, end))
    return places


def tags_to_spans(text: str, tokens: Sequence[str], tags: Sequence[str]) -> list[Span]:
    """As in the CoNLL scorer, an `I-` tag with nothing to continue starts a span."""
    spans: list[Span] = []
    open_name = None
    for (start, end), tag in zip(token_places(text, tokens), tags, strict=True):
        position, name = tag[0], tag[2:]
        if position in "IMEL" and name == open_name:
            start = spans.pop().start
        if position != "O":
            spans.append(Span(name, start, end))
        open_name = name if position in "BIM" else None
    return spans


def is_wide(character: str) -> bool:
    return bool(character) and unicodedata.east_asian_width(character) in "WF"
