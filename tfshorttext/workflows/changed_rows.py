"""The rows that one model gets right and another wrong, for programs and as a table."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from tfshorttext.data.examples import Examples, Span
from tfshorttext.data.read.inputs import InputChunk
from tfshorttext.data.write.outputs import open_writer
from tfshorttext.export.versions import StrPath
from tfshorttext.serving.rows import Row
from tfshorttext.tasks.task import Task

_FLAG_WORDS = {
    ("match", True): "match",
    ("match", False): "no match",
    ("out_of_scope", True): "out of scope",
}


def changed_rows(
    task: Task, examples: Examples, old: Sequence[Row], new: Sequence[Row], changed: np.ndarray
) -> list[Row]:
    """Each changed row with the two models' answers."""
    rows = as_read(task, examples)
    return [
        rows[at] | {"old": _shown(task, old[at]), "new": _shown(task, new[at])}
        for at in np.flatnonzero(changed).tolist()
    ]


def as_read(task: Task, examples: Examples) -> list[Row]:
    """Each row under the names that `train` reads."""
    rows = examples.rows
    columns: dict[str, list[Any]] = {"line": [row.line for row in rows], **task.columns(rows)}
    optional: dict[str, list[Any]] = {
        "file": [row.file for row in rows],
        "label": [row.label if row.labels is None else list(row.labels) for row in rows],
        "answer": [row.answer for row in rows],
        "entities": [list(map(_entity, row.spans)) for row in rows],
    }
    columns |= {name: values for name, values in optional.items() if any(values)}
    return [{name: values[at] for name, values in columns.items()} for at in range(len(rows))]


def in_words(answer: Row) -> str:
    """A model's answer on one line. Flags come first, because a long line is cut short."""
    words: list[str] = []
    for key, value in answer.items():
        if isinstance(value, bool):
            words.insert(0, _FLAG_WORDS.get((key, value), ""))
        elif isinstance(value, list):
            named = (x for x in value if not isinstance(x, float))
            words += [f"{x['name']}={x['value']}" if isinstance(x, dict) else x for x in named]
        elif isinstance(value, str) and key != "question":
            words.append(value)
    return "; ".join(filter(None, words))


@contextmanager
def changes_writer(path: StrPath | None) -> Iterator[Callable[[list[Row], list[Row]], None]]:
    """Gives a function of the broken and the fixed rows. A wrong path is refused on entry."""
    if path is None:
        yield lambda broken, fixed: None
        return
    with open_writer(path) as writer:

        def write(broken: list[Row], fixed: list[Row]) -> None:
            for change, rows in ("broken", broken), ("fixed", fixed):
                header = [name for row in rows[:1] for name in row if name not in ("old", "new")]
                chunk = InputChunk({}, header, [[row[name] for name in header] for row in rows])
                answers = [
                    {"change": change, "old": in_words(row["old"]), "new": in_words(row["new"])}
                    for row in rows
                ]
                writer.write(chunk, answers)

        yield write


def _entity(span: Span) -> Row:
    given = {"role": span.role, "canonical": span.canonical}
    place = {"label": span.name, "start": span.start, "end": span.end}
    return place | {key: value for key, value in given.items() if value}


def _shown(task: Task, answer: Row) -> Row:
    return {key: answer[key] for key in task.shown if key in answer}
