"""Markdown tables, and the marked places in a page that they are written into."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Cells are Markdown already. With no rows there is no table."""
    body = list(rows)
    lines = [header, ["---"] * len(header), *body] if body else []
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def write_block(page: Path, name: str, text: str) -> None:
    """Replace what stands between `<!-- name -->` and the next `<!-- end -->`."""
    opening, closing = f"<!-- {name} -->\n", "<!-- end -->"
    pattern = f"{re.escape(opening)}.*?{closing}"
    content, found = re.subn(
        pattern, lambda _: f"{opening}{text}\n{closing}", page.read_text("utf-8"), flags=re.DOTALL
    )
    if not found:
        raise ValueError(f"{page} has no block named {name}.")
    page.write_text(content, "utf-8")
