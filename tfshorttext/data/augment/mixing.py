"""New texts made from old ones, for a teacher to label. Their meaning need not survive."""

import random
import re
from collections.abc import Sequence

from tfshorttext.data.examples import Example

# A word with its space, or about one Chinese word's worth of characters.
_PIECE = re.compile(r"[\u3400-\u9fff]{1,2}\s*|[^\s\u3400-\u9fff]+\s*")
_EDIT_RATE = 0.2


def mixed_rows(rows: Sequence[Example], count: int, seed: int) -> list[Example]:
    """Up to `count` unlabelled rows, none of which is in `rows` or repeats another."""
    rng = random.Random(seed)

    def mix(text: str, other: str) -> str:
        own, foreign = _PIECE.findall(f"{text} "), _PIECE.findall(f"{other} ") or [""]
        if rng.random() < 0.5:
            # The beginning of one text and the end of the other, cut at about the same place.
            cut = rng.uniform(0.2, 0.8)
            pieces = own[: round(cut * len(own))] + foreign[round(cut * len(foreign)) :]
        else:
            pieces = [rng.choice(["", *foreign]) if rng.random() < _EDIT_RATE else p for p in own]
        joined = "".join(pieces).strip()
        return joined if " " in text or " " in other else joined.replace(" ", "")

    made: dict[tuple[str, str | None], None] = {}
    for index in range(count):
        row, other = rows[index % len(rows)], rng.choice(rows)
        made[mix(row.text, other.text), row.text_b] = None
    given = {(row.text, row.text_b) for row in rows}
    return [Example(a, text_b=b) for a, b in made if a and (a, b) not in given]
