"""What a slot model's student learns from: the teacher's spans, roles, intents and entries."""

from dataclasses import replace

from tfshorttext.data.examples import Example, Span, Splits
from tfshorttext.tasks.answerer import Answerer
from tfshorttext.tasks.slots.stored import read_entries
from tfshorttext.tasks.teaching import Lesson, ask, extra_rows

_COPIES = 20_000


def teach(
    teacher: Answerer, splits: Splits, unlabelled: list[Example], copies: int | None
) -> Lesson:
    kept, mixed = extra_rows(teacher, splits, unlabelled, copies, _COPIES)
    train = splits.train
    rows = [
        replace(
            row,
            label=answer.get("label"),
            labels=tuple(sorted(answer["labels"])) if "labels" in answer else None,
            spans=tuple(Span(s["name"], s["start"], s["end"], s["role"]) for s in answer["slots"]),
        )
        for row, answer in zip(kept + mixed, ask(teacher, kept + mixed), strict=True)
    ]
    # The teacher's come last, so that a synonym that was corrected after training stays so.
    entries = (*train.entries, *(read_entries(teacher.path).listed() if teacher.path else ()))
    return Lesson(replace(train, rows=train.rows + rows, entries=entries))
