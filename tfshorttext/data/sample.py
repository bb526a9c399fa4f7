"""The bundled sample: model-written Chinese banking messages that serve every task."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from importlib.resources import files
from itertools import combinations, product

import yaml

from tfshorttext.data.examples import Example, Examples, Span, Splits, TaskName, is_out_of_scope

NOTE = "The bundled sample is small and model-written: its scores say nothing about real data."
TEST_EVERY = 3
MOST_MATCHING_PAIRS = 1300
SLOT_MARK = re.compile(r"\[(?P<value>[^]]+)\]\((?P<name>\w+)\)")


@dataclass(frozen=True)
class _Message:
    """Messages with one answer are paraphrases. Others on their topic are near misses."""

    row: Example
    topic: str | None
    held_out: bool


def load_sample(task: TaskName) -> Splits:
    """The sample as `task` needs it. Train and test share no message."""
    messages = list(_read_messages())

    def part(name: str, held_out: bool) -> Examples:
        rows = _rows(task, [m for m in messages if m.held_out == held_out], held_out)
        random.Random(0).shuffle(rows)
        return Examples(task, rows, f"bundled sample ({name})", notes=() if held_out else (NOTE,))

    return Splits(train=part("train", held_out=False), test=part("test", held_out=True))


def _rows(task: TaskName, messages: list[_Message], held_out: bool) -> list[Example]:
    rows = [message.row for message in messages]
    views: dict[TaskName, Callable[[], list[Example]]] = {
        "classification": lambda: [Example(row.text, row.label) for row in rows],
        "multilabel": lambda: _with_two_requests(rows),
        "similarity": lambda: _pairs([message for message in messages if message.row.answer]),
        "slots": lambda: [replace(row, answer=None) for row in rows],
        "faq": lambda: [Example(r.text, answer=r.answer) for r in rows if r.answer or held_out],
    }
    return views[task]()


def _with_two_requests(rows: list[Example]) -> list[Example]:
    """Each message, and half as many again that are two messages joined."""
    inside = [row for row in rows if not is_out_of_scope(row.label)]
    draw = random.Random(0)
    groups = [[row] for row in rows] + [draw.sample(inside, 2) for _ in inside[::2]]
    return [
        Example(
            "，".join(row.text for row in group),
            labels=tuple(sorted({str(r.label) for r in group if not is_out_of_scope(r.label)})),
        )
        for group in groups
    ]


def _pairs(messages: list[_Message]) -> list[Example]:
    """Pairs of paraphrases, and as many other pairs, half of them near misses."""
    paraphrases, near, far = (list[tuple[str, str]]() for _ in range(3))
    for a, b in combinations(messages, 2):
        kind = paraphrases if a.row.answer == b.row.answer else near if a.topic == b.topic else far
        kind.append((a.row.text, b.row.text))
    draw, half = random.Random(0), min(len(paraphrases), MOST_MATCHING_PAIRS) // 2
    others = draw.sample(near, half) + draw.sample(far, half)
    labelled = [*product(draw.sample(paraphrases, 2 * half), "1"), *product(others, "0")]
    # Drawing the sides keeps a message's place in the file from deciding which one it is on.
    sides = ((draw.sample(pair, 2), label) for pair, label in labelled)
    return [Example(a, label, text_b=b) for (a, b), label in sides]


def _read_messages() -> Iterator[_Message]:
    corpus = files("tfshorttext.data").joinpath("sample.yaml").read_text(encoding="utf-8")
    for group in yaml.safe_load(corpus):
        for number, line in enumerate(group["messages"].splitlines(), start=1):
            text, spans = _unmark(line)
            row = Example(text, group["intent"], answer=group.get("answer"), spans=spans)
            yield _Message(row, group.get("topic"), held_out=number % TEST_EVERY == 0)


def _unmark(line: str) -> tuple[str, tuple[Span, ...]]:
    spans = []
    while mark := SLOT_MARK.search(line):
        spans.append(Span(mark["name"], mark.start(), mark.start() + len(mark["value"])))
        line = line[: mark.start()] + mark["value"] + line[mark.end() :]
    return line, tuple(spans)
