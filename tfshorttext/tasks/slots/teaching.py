"""What a slot model's student learns from: the teacher's spans, intents and lexicons."""

from dataclasses import replace

from tfshorttext.data.examples import Example, Span, Splits
from tfshorttext.tasks.answerer import Answerer
from tfshorttext.tasks.slots.stored import lexicon_words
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
            spans=tuple(Span(s["name"], s["start"], s["end"]) for s in answer["slots"]),
        )
        for row, answer in zip(kept + mixed, ask(teacher, kept + mixed), strict=True)
    ]
    lexicons = lexicon_words(teacher.path) if teacher.path else {}
    for name, words in train.lexicons.items():
        lexicons.setdefault(name, []).extend(words)
    return Lesson(replace(train, rows=train.rows + rows, lexicons=lexicons))
