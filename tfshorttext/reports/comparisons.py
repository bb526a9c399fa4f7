"""The kinds of answer that a row can get wrong, each as expected and predicted items.

A task's template names those that apply to it. Tables of classes, their mistakes and the saved
table of mistakes all follow from them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from tfshorttext.data.examples import Example, has_answer
from tfshorttext.reports.text import Slot, to_span
from tfshorttext.tasks.metrics.labels import compared_labels, label_tables
from tfshorttext.tasks.metrics.scorecard import Prediction

NO_ANSWER = "(no answer)"
NO_LABEL = "(no label)"

Rows = Sequence[Example]
Outputs = Sequence[Prediction]
Metrics = Mapping[str, Any]


class Item(NamedTuple):
    """One label, answer or slot. `name` is its class, and `text` is how a spreadsheet shows it."""

    name: str
    text: str
    start: int = 0


@dataclass(frozen=True)
class Comparison:
    """The items of each row, and {expected class: {predicted class: count}}."""

    expected: list[list[Item]]
    predicted: list[list[Item]]
    confusion: Mapping[str, Mapping[str, int]]


def labels(rows: Rows, outputs: Outputs, metrics: Metrics) -> Comparison | None:
    if "per_class" not in metrics:
        return None
    if "labels" in outputs[0]:
        return label_sets(rows, outputs, metrics)
    gold, _, decided = compared_labels(rows, outputs)
    return _one_a_row(gold, decided)


def label_sets(rows: Rows, outputs: Outputs, metrics: Metrics) -> Comparison:
    """Each label that a row lost is paired with each that it wrongly got, or else with none."""
    sides = [row.label_set for row in rows], [output["labels"] for output in outputs]
    pairs: list[tuple[str, str]] = []
    for wanted, given in (map(set, own) for own in zip(*sides, strict=True)):
        pairs += [(label, label) for label in wanted & given]
        if wanted != given:
            pairs += product(wanted - given or [NO_LABEL], given - wanted or [NO_LABEL])
    expected, predicted = ([[Item(name, name) for name in own] for own in side] for side in sides)
    confusion = label_tables([a for a, _ in pairs], [b for _, b in pairs])["confusion"]
    return Comparison(expected, predicted, confusion)


def matches(rows: Rows, outputs: Outputs, metrics: Metrics) -> Comparison:
    words = {True: "match", False: "no match"}
    return _one_a_row(
        [words[row.label == "1"] for row in rows], [words[output["match"]] for output in outputs]
    )


def answers(rows: Rows, outputs: Outputs, metrics: Metrics) -> Comparison:
    return _one_a_row(
        [str(row.answer) if has_answer(row) else NO_ANSWER for row in rows],
        [output["top_answers"][0] if output["match"] else NO_ANSWER for output in outputs],
    )


def slots(rows: Rows, outputs: Outputs, metrics: Metrics) -> Comparison:
    def items(text: str, spans: Sequence[Slot]) -> list[Item]:
        unique = dict.fromkeys(map(to_span, spans))
        return [Item(s.name, f"{s.name}={text[s.start : s.end]}", s.start) for s in unique]

    return Comparison(
        [items(row.text, row.spans) for row in rows],
        [items(row.text, output["slots"]) for row, output in zip(rows, outputs, strict=True)],
        metrics["slot_confusion"],
    )


def _one_a_row(expected: list[str], predicted: list[str]) -> Comparison:
    return Comparison(
        [[Item(name, name)] for name in expected],
        [[Item(name, name)] for name in predicted],
        label_tables(expected, predicted)["confusion"],
    )
