"""Users' texts and numbers, prepared for the templates, which do the escaping."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from tfshorttext.data.examples import Span
from tfshorttext.data.read.spans import outermost

SHOWN_CHARACTERS = 300

Slot = Span | Mapping[str, Any]


def percent(value: float | None) -> str:
    return "–" if value is None else f"{value:.1%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def clip(text: Any, most: int = SHOWN_CHARACTERS) -> str:
    text = str(text)
    return text if len(text) <= most else text[:most] + "…"


def model_name(origin: Path | str | None) -> str:
    """A model's folder and version, as `intents/3`. A page gets shared, so nothing above them."""
    if origin is None:
        return ""
    if isinstance(origin, Path):
        folder = origin.resolve()
        return f"{folder.parent.name}/{folder.name}" if folder.name.isdigit() else folder.name
    path = urlsplit(origin).path.rpartition("/v1/models/")[2]
    return unquote(path.removesuffix(":predict").strip("/").replace("/versions/", "/"))


def highlight(
    text: str, slots: Iterable[Slot], reference: Iterable[Slot] | None = None
) -> list[tuple[str, str | None, bool]]:
    """Cut a text into (piece, its slot's caption or None, whether `reference` lacks that slot)."""
    text, captions = clip(text), {to_span(slot): _caption(slot) for slot in slots}
    agreed = set(captions if reference is None else map(to_span, reference))
    pieces: list[tuple[str, str | None, bool]] = []
    done = 0
    for span in outermost(tuple(sorted(captions, key=lambda span: span.start))):
        pieces.append((text[done : span.start], None, False))
        pieces.append((text[span.start : span.end], captions[span], span not in agreed))
        done = span.end
    return [piece for piece in (*pieces, (text[done:], None, False)) if piece[0]]


def to_span(slot: Slot) -> Span:
    return slot if isinstance(slot, Span) else Span(slot["name"], slot["start"], slot["end"])


def _caption(slot: Slot) -> str:
    """A slot's name, with its role and canonical value where they add something."""
    if isinstance(slot, Span):
        return clip(f"{slot.name} ({slot.role})" if slot.role else slot.name)
    caption, role, canonical = slot["name"], slot.get("role"), slot.get("canonical")
    if role and role != slot["name"]:
        caption += f" ({role})"
    if canonical and canonical != slot["value"]:
        caption += f" → {canonical}"
    return clip(caption)
