"""Slot scores by token and by character, which are more lenient than scores by whole span."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sklearn.metrics import accuracy_score, f1_score

from reproduction.trial import Result
from tfshorttext.data.examples import Example, Span

# A token is a Chinese character, or a run of other characters between spaces.
_UNITS = {"token": r"[\u4e00-\u9fff]|[^\s\u4e00-\u9fff]+", "character": r"\S"}


def tag_scores(rows: Sequence[Example], predictions: Sequence[Mapping[str, Any]]) -> Result:
    """Micro F1 over the B and I tags, and accuracy, which is the same with O counted as a class."""
    scores: Result = {}
    for unit, pattern in _UNITS.items():
        gold, found = [], []
        for row, answer in zip(rows, predictions, strict=True):
            starts = [match.start() for match in re.finditer(pattern, row.text)]
            gold += _tags(starts, row.spans)
            found += _tags(starts, (Span(s["name"], s["start"], s["end"]) for s in answer["slots"]))
        in_slots = sorted({*gold, *found} - {"O"})
        scores[f"{unit}_f1"] = f1_score(gold, found, labels=in_slots, average="micro")
        scores[f"{unit}_accuracy"] = accuracy_score(gold, found)
    return scores


def _tags(starts: list[int], spans: Iterable[Span]) -> list[str]:
    tags = {
        at: f"{'B' if at == span.start else 'I'}-{span.name}"
        for span in spans
        for at in range(span.start, span.end)
    }
    return [tags.get(at, "O") for at in starts]
