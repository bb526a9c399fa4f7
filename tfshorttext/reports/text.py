"""Users' texts and numbers, prepared for the templates, which do the escaping."""

from collections.abc import Iterable, Mapping
from typing import Any

from tfshorttext.data.examples import Span
from tfshorttext.data.read.spans import outermost

SHOWN_CHARACTERS = 300


def percent(value: float | None) -> str:
    return "–" if value is None else f"{value:.1%}"


def clip(text: Any) -> str:
    text = str(text)
    return text if len(text) <= SHOWN_CHARACTERS else text[:SHOWN_CHARACTERS] + "…"


def highlight(
    text: str,
    slots: Iterable[Span | Mapping[str, Any]],
    reference: Iterable[Span | Mapping[str, Any]] | None = None,
) -> list[tuple[str, str | None, bool]]:
    """Cut a text into (piece, its slot's name or None, whether `reference` lacks that slot)."""
    text, spans = clip(text), _spans(slots)
    agreed = set(spans if reference is None else _spans(reference))
    pieces: list[tuple[str, str | None, bool]] = []
    done = 0
    for span in outermost(spans):
        pieces.append((text[done : span.start], None, False))
        pieces.append((text[span.start : span.end], span.name, span not in agreed))
        done = span.end
    return [piece for piece in (*pieces, (text[done:], None, False)) if piece[0]]


def _spans(slots: Iterable[Span | Mapping[str, Any]]) -> tuple[Span, ...]:
    spans = (s if isinstance(s, Span) else Span(s["name"], s["start"], s["end"]) for s in slots)
    return tuple(sorted(spans, key=lambda span: span.start))
