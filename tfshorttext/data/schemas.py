"""What each task's rows are made of. Reading, splitting and checking follow these entries."""

from collections.abc import Callable
from dataclasses import dataclass

from tfshorttext.data.duplicates import sentences
from tfshorttext.data.examples import Example, TaskName, has_answer


@dataclass(frozen=True)
class Schema:
    """`needs` and `optional` are the roles of a file's columns.

    A file is for the first task whose `sign` is among its columns and whose `unless` is not.
    `target` is the field that groups rows into classes, and a label column can stand for it.
    `obstacle` says why rows cannot be trained on, if they cannot. Where a file has labels and
    its `sign` column is empty throughout, it is for the `plainer` task. Where rows have several
    labels, it is for the task `with_sets`; `always_sets` holds even if each row has one.
    """

    needs: tuple[str, ...]
    optional: tuple[str, ...]
    obstacle: Callable[[list[Example]], str | None]
    sign: str | None = None
    unless: str | None = None
    target: str = "label"
    plainer: TaskName | None = None
    with_sets: TaskName | None = None
    always_sets: bool = False

    @property
    def pairs(self) -> bool:
        return "text_b" in self.needs

    def uses(self, role: str) -> bool:
        return role in self.needs or role in self.optional


def _too_few_rows(rows: list[Example]) -> str | None:
    first: dict[str, tuple[str, ...]] = {}
    texts = ((label, sentences(row)) for row in rows for label in row.all_labels or ("",))
    if all(first.setdefault(label, text) == text for label, text in texts):
        return (
            "too few rows, as no label has two different texts. Add examples, check "
            "--label-column, or for questions with their answers use `tfshorttext faq`."
        )
    return None


def _class_obstacle(rows: list[Example]) -> str | None:
    if len(labels := {row.label for row in rows}) == 1:
        return f"it has only one class, {labels.pop()!r}. Add rows with a second label."
    return _too_few_rows(rows)


def _set_obstacle(rows: list[Example]) -> str | None:
    if len({row.labels for row in rows}) == 1:
        return "every row has the same labels. Add rows with others."
    return _too_few_rows(rows)


def _slot_obstacle(rows: list[Example]) -> str | None:
    if not any(row.spans for row in rows):
        return "no row marks a slot. Mark some, or pass --task classification."
    return _too_few_rows(rows)


def _knowledge_obstacle(rows: list[Example]) -> str | None:
    firsts: dict[tuple[str, ...], Example] = {}
    for row in filter(has_answer, rows):
        first = firsts.setdefault(sentences(row), row)
        if first.answer != row.answer:
            return (
                f"the question {row.text[:40]!r} has two different answers, on {first.place} "
                f"and {row.place}. Keep one, or reword a question."
            )
    return None if firsts else "no question has an answer. Add some."


SCHEMAS: dict[TaskName, Schema] = {
    "similarity": Schema(("text", "text_b", "label"), (), _class_obstacle, sign="text_b"),
    "slots": Schema(
        ("text", "spans"),
        ("label", "tokens"),
        _slot_obstacle,
        sign="spans",
        plainer="classification",
        with_sets="slots",
    ),
    "faq": Schema(
        ("text", "answer"),
        ("wordings",),
        _knowledge_obstacle,
        sign="answer",
        unless="label",
        target="answer",
    ),
    "classification": Schema(
        ("text", "label"), ("answer", "wordings"), _class_obstacle, with_sets="multilabel"
    ),
    "multilabel": Schema(
        ("text", "label"),
        ("answer", "wordings"),
        _set_obstacle,
        with_sets="multilabel",
        always_sets=True,
    ),
}


def task_of(roles: set[str]) -> TaskName:
    """The task of a file whose columns have these roles."""
    return next(
        task
        for task, schema in SCHEMAS.items()
        if schema.sign in (None, *roles) and schema.unless not in roles
    )
