"""The checks that `tfshorttext check` prints and that training runs first."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from tfshorttext.data.checks.findings import Findings
from tfshorttext.data.duplicates import fold, sentences, target
from tfshorttext.data.examples import Example, Examples, has_answer, is_out_of_scope
from tfshorttext.data.formats.source import counted
from tfshorttext.data.read.labels import combined_labels
from tfshorttext.errors import UserError

FirstRows = dict[tuple[str, ...], Example]  # Each different text's first row.

_FEW_EXAMPLES = 5
UNTRAINABLE = "It cannot be trained on"


def check(train: Examples, dev: Examples | None = None, test: Examples | None = None) -> Findings:
    _require_named_label(train)
    others = {name: part for name, part in (("dev", dev), ("test", test)) if part is not None}
    labels = _counts(row.label for row in train.rows)
    slots = _counts(span.name for row in train.rows for span in row.spans)
    firsts, duplicates, conflicts = _repeats(train)
    similar = _similar(labels) + _similar(slots)
    overlap = {name: _overlap(firsts, train, part) for name, part in others.items()}
    warnings = [
        *_row_warnings(train, firsts, duplicates, conflicts),
        *_label_warnings(labels, similar),
    ]
    for name, part in others.items():
        warnings += _part_warnings(train, name, part, overlap[name])
    if obstacle := _obstacle(train):
        warnings.append(f"{UNTRAINABLE}: {obstacle}")
    notes = list(train.notes)
    notes += [f"{part.source}: {note}" for part in others.values() for note in part.notes]
    return Findings(
        task=train.task,
        rows=len(train),
        labels=labels,
        slots=slots,
        answers=len(_counts(row.answer for row in train.rows)),
        lengths=_lengths(train),
        duplicates=len(duplicates),
        conflicts=len(conflicts),
        similar_labels=similar,
        overlap={name: len(rows) for name, rows in overlap.items()},
        notes=[note for note in notes if "Skipped " not in note],
        warnings=[note for note in notes if "Skipped " in note] + warnings,
    )


def require_trainable(examples: Examples) -> None:
    _require_named_label(examples)
    if obstacle := _obstacle(examples):
        raise UserError(f"{examples.source or 'The training data'}: {obstacle}")


def _require_named_label(train: Examples) -> None:
    if train.absent_label is None:
        return
    labels = {fold(name): name for name in _counts(row.label or row.answer for row in train.rows)}
    close = [labels[key] for key in difflib.get_close_matches(fold(train.absent_label), labels)]
    advice = f"Did you mean {_some(close)}?" if close else f"It has {_some([*labels.values()])}."
    raise UserError(
        f"{train.source}: no row has the --out-of-scope-label {train.absent_label!r}. {advice}"
    )


def _obstacle(examples: Examples) -> str | None:
    rows = examples.rows
    if examples.task == "faq":
        return _knowledge_obstacle(rows)
    if examples.task == "slots" and not any(row.spans for row in rows):
        return "no row marks a slot. Mark some, or pass --task classification."
    labels = {row.label for row in rows}
    if examples.task != "slots" and len(labels) == 1:
        return f"it has only one class, {labels.pop()!r}. Add rows with a second label."
    first: dict[str | None, tuple[str, ...]] = {}
    if all(first.setdefault(row.label, sentences(row)) == sentences(row) for row in rows):
        return (
            "too few rows, as no label has two different texts. Add examples, check "
            "--label-column, or for questions with their answers use `tfshorttext faq`."
        )
    return None


def _knowledge_obstacle(rows: list[Example]) -> str | None:
    firsts: dict[tuple[str, ...], Example] = {}
    for row in filter(has_answer, rows):
        first = firsts.setdefault(sentences(row), row)
        if first.answer != row.answer:
            return (
                f"the question {row.text[:40]!r} has two different answers, on lines {first.line} "
                f"and {row.line}. Keep one, or reword a question."
            )
    return None if firsts else "no question has an answer. Add some."


def _counts(names: Iterable[str | None]) -> dict[str, int]:
    return dict(Counter(name for name in names if name).most_common())


def _lengths(examples: Examples) -> dict[str, int]:
    """In characters."""
    lengths = sorted(len(text) for row in examples.rows for text in (row.text, row.text_b) if text)
    shares = {"min": 0, "median": 0.5, "p99": 0.99, "max": 1} if lengths else {}
    return {name: lengths[round(share * (len(lengths) - 1))] for name, share in shares.items()}


def _repeats(examples: Examples) -> tuple[FirstRows, list[Example], list[Example]]:
    """Each text's first row, the rows that repeat one, and those of them that disagree with it."""
    firsts: FirstRows = {}
    duplicates, conflicts = [], []
    for row in examples.rows:
        key = sentences(row)
        if key in firsts:
            duplicates.append(row)
            if target(row) != target(firsts[key]):
                conflicts.append(row)
        firsts.setdefault(key, row)
    return firsts, duplicates, conflicts


def _similar(names: Iterable[str]) -> list[list[str]]:
    spellings = defaultdict(list)
    for name in names:
        spellings[fold(name).replace("_", "")].append(name)
    return [group for group in spellings.values() if len(group) > 1]


def _overlap(firsts: FirstRows, train: Examples, part: Examples) -> list[Example]:
    if part.task != train.task:
        raise UserError(
            f"{part.source} is {part.task} data, but {train.source} is {train.task} data. "
            "Give files of one kind, or pass --task."
        )
    return [row for row in part.rows if sentences(row) in firsts]


def _row_warnings(
    train: Examples, firsts: FirstRows, duplicates: list[Example], conflicts: list[Example]
) -> Iterator[str]:
    if duplicates:
        yield f"Duplicates of an earlier text: {_where(duplicates)}. Splits keep them together."
    if conflicts:
        earlier = firsts[sentences(conflicts[0])]
        yield (
            f"Conflicting labels for one text: {_where(conflicts)}. Compare line {earlier.line}, "
            f"{earlier.text[:40]!r}."
        )
    if cut := [row for row in train.rows if row.spans and _cuts_a_word(row)]:
        yield f"Spans that start or end inside a word, and may be misaligned: {_where(cut)}."
    if train.task == "faq" and (empty := [row for row in train.rows if not has_answer(row)]):
        yield f"Questions with no answer, which are left out: {_where(empty)}."
    if lost := [row for row in train.rows if "\ufffd" in row.text]:
        yield f"Characters lost to an earlier save in the wrong encoding: {_where(lost)}."


def _cuts_a_word(row: Example) -> bool:
    edges = (edge for span in row.spans for edge in (span.start, span.end) if edge)
    around = (row.text[edge - 1 : edge + 1] for edge in edges)
    return any(
        len(two) == 2 and two.isascii() and (two.isalpha() or two.isdigit()) for two in around
    )


def _label_warnings(labels: dict[str, int], similar: list[list[str]]) -> Iterator[str]:
    if similar:
        groups = "; ".join(map(_some, similar[:5]))
        yield f"Labels that differ only in case or spacing count as different: {groups}."
    if combined := combined_labels(labels, "[#/]"):
        yield f"Multi-label data is not supported, so each is one class: {_some(combined)}."
    if rare := [label for label, count in labels.items() if count < _FEW_EXAMPLES]:
        yield f"Labels with fewer than {_FEW_EXAMPLES} examples are hard to learn: {_some(rare)}."


def _part_warnings(
    train: Examples, name: str, part: Examples, overlap: list[Example]
) -> Iterator[str]:
    if overlap:
        yield f"Overlap of {name} with the training data flatters its score: {_where(overlap)}."
    unseen = _names(part) - _names(train)
    if unseen := {label for label in unseen if not is_out_of_scope(label)}:
        yield f"Labels in {name} that the training data lacks: {_some(sorted(unseen))}."
    if train.task == "similarity":
        seen = {sentence for row in train.rows for sentence in sentences(row)}
        shared = [row for row in part.rows if not seen.isdisjoint(sentences(row))]
        if len(shared) > len(overlap):
            yield f"Pairs in {name} that share a sentence with the training data: {_where(shared)}."


def _names(examples: Examples) -> set[str]:
    slots = {span.name for row in examples.rows for span in row.spans}
    return slots | {row.label for row in examples.rows if row.label}


def _where(rows: list[Example]) -> str:
    return counted(len(rows), "row") + (f" (first on line {rows[0].line})" if rows[0].line else "")


def _some(names: list[str]) -> str:
    more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
    return ", ".join(repr(name[:60]) for name in names[:5]) + more
