"""The typed rows that every reader produces and every task consumes."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

TaskName = Literal["classification", "multilabel", "similarity", "slots", "faq"]

OUT_OF_SCOPE = "oos"
OUT_OF_SCOPE_LABELS = frozenset({OUT_OF_SCOPE, "out_of_scope", "out-of-scope", "nlu_fallback"})


def is_out_of_scope(label: str | None) -> bool:
    """Whether a label marks a message that fits no intent."""
    return label is not None and label.lower() in OUT_OF_SCOPE_LABELS


@dataclass(frozen=True, slots=True)
class Span:
    """A slot, in code points: its value is `text[start:end]`.

    Its `role` and `canonical` value are empty unless given. Neither makes it another span.
    """

    name: str
    start: int
    end: int
    role: str = field(default="", compare=False)
    canonical: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Entry:
    """A word of a lexicon, a synonym of a `canonical` value, or a regex.

    A synonym with no `lexicon` holds for every slot.
    """

    lexicon: str
    text: str
    canonical: str = ""
    is_regex: bool = False

    @property
    def is_word(self) -> bool:
        return not (self.canonical or self.is_regex)


@dataclass(frozen=True, slots=True)
class Example:
    """One row. A pair's label is "0" or "1"; plain NER and knowledge bases have none.

    In multi-label data every row has `labels`, sorted and perhaps empty, and no `label`.
    """

    text: str
    label: str | None = None
    text_b: str | None = None
    answer: str | None = None
    spans: tuple[Span, ...] = ()
    line: int = field(default=0, compare=False)
    file: str = field(default="", compare=False)  # Only where several files were read as one.
    labels: tuple[str, ...] | None = None

    @property
    def all_labels(self) -> tuple[str, ...]:
        """Its labels, whether the data has one a row or several."""
        return self.labels or ((self.label,) if self.label else ())

    @property
    def label_set(self) -> tuple[str, ...]:
        """The same, as a multi-label model gives them: out of scope is no label."""
        return () if is_out_of_scope(self.label) else self.all_labels

    @property
    def place(self) -> str:
        return f"line {self.line}{f' of {self.file}' if self.file else ''}"


def has_answer(row: Example) -> bool:
    """False for a question that nothing in the knowledge base should match."""
    return bool(row.answer) and not is_out_of_scope(row.answer) and not is_out_of_scope(row.label)


@dataclass(frozen=True)
class Examples:
    """The rows of one file or split. `notes` tell the user how they were read.

    `absent_label` is the out-of-scope label that the user named, if no row has it. A test file may
    lack it, but in training data that is a mistake.
    """

    task: TaskName
    rows: list[Example]
    source: str = ""
    notes: tuple[str, ...] = ()
    lexicons: dict[str, list[str]] = field(default_factory=dict)
    absent_label: str | None = None
    entries: tuple[Entry, ...] = ()  # Synonyms, regexes, and any words beside `lexicons`.

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def has_label_sets(self) -> bool:
        return any(row.labels is not None for row in self.rows[:1])

    @property
    def label_task(self) -> TaskName:
        """The task of its labels alone."""
        return "multilabel" if self.has_label_sets else "classification"

    def with_rows(self, rows: Iterable[Example]) -> "Examples":
        return replace(self, rows=list(rows))


@dataclass(frozen=True)
class Splits:
    train: Examples
    dev: Examples | None = None
    test: Examples | None = None
