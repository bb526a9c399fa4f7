"""Tokens with BIO, BIOES, BMES or BILOU tags, as a text with spans."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from tfshorttext.data.examples import Span

TAG = re.compile(r"O|[BIMESLU][-_]\S+")


def join_tokens(tokens: Sequence[str], characters: bool = False) -> str:
    """The text as someone would type it: no spaces beside Chinese, nor between `characters`."""
    if characters or (all(len(token) == 1 for token in tokens) and any(map(_is_wide, tokens))):
        return "".join(tokens)
    spaced = (
        right if _is_wide(left[-1:]) or _is_wide(right[:1]) else f" {right}"
        for left, right in pairwise(tokens)
    )
    return "".join((*tokens[:1], *spaced))


def tags_to_spans(text: str, tokens: Sequence[str], tags: Sequence[str]) -> list[Span]:
    """As in the CoNLL scorer, an `I-` tag with nothing to continue starts a span."""
    spans: list[Span] = []
    open_name, end = None, 0
    for token, tag in zip(tokens, tags, strict=True):
        start = text.index(token, end)
        end = start + len(token)
        position, name = tag[0], tag[2:]
        if position in "IMEL" and name == open_name:
            start = spans.pop().start
        if position != "O":
            spans.append(Span(name, start, end))
        open_name = name if position in "BIM" else None
    return spans


def _is_wide(character: str) -> bool:
    return bool(character) and unicodedata.east_asian_width(character) in "WF"
