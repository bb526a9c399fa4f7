"""Metrics for slots. A slot is right when its name, start and end all are, as in conlleval."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from tfshorttext.data.examples import Example, Span
from tfshorttext.errors import UserError
from tfshorttext.tasks.metrics.curves import precision_coverage
from tfshorttext.tasks.metrics.label_sets import grade_label_sets
from tfshorttext.tasks.metrics.labels import grade_labels, label_tables, per_name
from tfshorttext.tasks.metrics.scorecard import (
    Measures,
    Prediction,
    Scorecard,
    precision_recall_f1,
)
from tfshorttext.tasks.multilabel.answers import set_confidence

# What stands in `slot_confusion` where a slot has no counterpart, or one of its name that is off.
NO_SLOT = "(no slot)"
WRONG_EDGES = "(wrong edges)"


def grade_slots(
    rows: Sequence[Example], predictions: Sequence[Prediction], known_labels: Sequence[str]
) -> Scorecard:
    gold = [set(row.spans) for row in rows]
    found = [{Span(s["name"], s["start"], s["end"]) for s in row["slots"]} for row in predictions]
    hits = [wanted & given for wanted, given in zip(gold, found, strict=True)]
    counts = np.array([[len(spans) for spans in part] for part in (hits, found, gold)])
    right = (counts == counts[0]).all(axis=0)
    roles = _role_counts(rows, predictions)
    if has_roles := roles[2].any():
        right &= (roles == roles[0]).all(axis=0)
    # A sentence is as sure as its least sure part.
    confidence = np.nan_to_num([_lowest_confidence(row) for row in predictions])
    intents = _grade_intents(rows, predictions, known_labels)
    sets = "labels" in predictions[0]
    if intents:
        right &= intents.right

    def measure(at: np.ndarray) -> Measures:
        scores = precision_recall_f1(*counts[:, at].sum(axis=1))
        role_f1 = precision_recall_f1(*roles[:, at].sum(axis=1))["f1"]
        return {
            **{f"slot_{name}": scores[name] for name in ("f1", "precision", "recall")},
            **({"role_f1": role_f1} if has_roles else {}),
            **({"intent_accuracy": intents.right[at]} if intents else {}),
            **({"intent_micro_f1": intents.measure(at)["micro_f1"]} if intents and sets else {}),
            "sentence_accuracy": right[at],
        }

    names = (Counter(s.name for spans in part for s in spans) for part in (hits, found, gold))
    paired = [pair for sides in zip(gold, found, strict=True) for pair in _paired(*sides)]
    details = {
        "per_slot": per_name(*names),
        "slot_confusion": label_tables([a for a, _ in paired], [b for _, b in paired])["confusion"],
        **(intents.details if intents else {}),
        "precision_coverage": precision_coverage(confidence, right),
    }
    return Scorecard(right, confidence, measure, details)


def _role_counts(rows: Sequence[Example], predictions: Sequence[Prediction]) -> np.ndarray:
    """[3, rows]: how many slots with a role are right, were found, and were expected."""
    counts = []
    for row, answer in zip(rows, predictions, strict=True):
        gold = {(s.name, s.start, s.end, s.role) for s in row.spans if s.role}
        slots = (s for s in answer["slots"] if s.get("role"))
        found = {(s["name"], s["start"], s["end"], s["role"]) for s in slots}
        counts.append((len(gold & found), len(found), len(gold)))
    return np.array(counts).T


def _paired(gold: set[Span], found: set[Span]) -> Iterator[tuple[str, str]]:
    """(expected, predicted) names, with each slot in one pair. Longer overlaps pair first."""
    yield from ((span.name, span.name) for span in gold & found)
    missed, extra = gold - found, found - gold
    overlaps = [(a, b) for a in missed for b in extra if a.start < b.end and b.start < a.end]
    for wanted, given in sorted(overlaps, key=lambda pair: _pairing_order(*pair)):
        if wanted in missed and given in extra:
            missed.remove(wanted)
            extra.remove(given)
            yield wanted.name, WRONG_EDGES if wanted.name == given.name else given.name
    yield from ((span.name, NO_SLOT) for span in missed)
    yield from ((NO_SLOT, span.name) for span in extra)


def _pairing_order(wanted: Span, given: Span) -> tuple[int | str, ...]:
    shared = min(wanted.end, given.end) - max(wanted.start, given.start)
    return -shared, wanted.name != given.name, wanted.start, given.start, wanted.name, given.name


def _grade_intents(
    rows: Sequence[Example], predictions: Sequence[Prediction], known_labels: Sequence[str]
) -> Scorecard | None:
    """None if the model or the data has no intents."""
    unlabelled = [row for row in rows if row.label is None and row.labels is None]
    if len(unlabelled) == len(rows) or predictions[0].keys().isdisjoint(("label", "labels")):
        return None
    if unlabelled:
        raise UserError(
            f"{unlabelled[0].text[:40]!r} has no intent. Give every row an intent, or none."
        )
    grade = grade_label_sets if "labels" in predictions[0] else grade_labels
    return grade(rows, predictions, known_labels)


def _lowest_confidence(row: Prediction) -> float:
    own = set_confidence(row) if "labels" in row else row.get("confidence", 1.0)
    return min([own, *(slot.get("confidence", 1.0) for slot in row["slots"])])
