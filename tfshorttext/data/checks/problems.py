"""The checks that `tfshorttext check` prints and that training runs first."""

import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from tfshorttext.data.checks.findings import Findings
from tfshorttext.data.duplicates import fold, sentences, target
from tfshorttext.data.examples import Example, Examples, has_answer, is_out_of_scope
from tfshorttext.data.formats.source import counted, listed
from tfshorttext.data.levels import depth_of
from tfshorttext.data.read.label_sets import DOUBTFUL_SEPARATORS, joined_labels
from tfshorttext.data.read.offsets import cuts_a_word
from tfshorttext.data.schemas import SCHEMAS
from tfshorttext.errors import UserError

FirstRows = dict[tuple[str, ...], Example]  # Each different text's first row.

_FEW_EXAMPLES = 5
UNTRAINABLE = "It cannot be trained on"


def check(train: Examples, dev: Examples | None = None, test: Examples | None = None) -> Findings:
    _require_named_label(train)
    others = {name: part for name, part in (("dev", dev), ("test", test)) if part is not None}
    labels = _counts(label for row in train.rows for label in row.all_labels)
    slots = _counts(span.name for row in train.rows for span in row.spans)
    firsts, duplicates, conflicts = _repeats(train)
    similar = _similar(labels) + _similar(slots)
    overlap = {name: _overlap(firsts, train, part) for name, part in others.items()}
    notes, warnings = _refusals(train)
    warnings += [
        *_row_warnings(train, firsts, duplicates, conflicts),
        *_label_warnings(labels, similar),
    ]
    for name, part in others.items():
        warnings += _part_warnings(train, name, part, overlap[name])
    if obstacle := SCHEMAS[train.task].obstacle(train.rows):
        warnings.append(f"{UNTRAINABLE}: {obstacle}")
    if (depth := depth_of(labels)) > 1:
        notes.append(f"The labels are paths in a hierarchy of {depth} levels.")
    notes = [*train.notes, *notes]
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
    if obstacle := SCHEMAS[examples.task].obstacle(examples.rows):
        raise UserError(f"{examples.source or 'The training data'}: {obstacle}")


def _require_named_label(train: Examples) -> None:
    if train.absent_label is None:
        return
    names = _counts(name for row in train.rows for name in row.all_labels or [row.answer])
    labels = {fold(name): name for name in names}
    close = [labels[key] for key in difflib.get_close_matches(fold(train.absent_label), labels)]
    advice = f"Did you mean {listed(close)}?" if close else f"It has {listed([*labels.values()])}."
    raise UserError(
        f"{train.source}: no row has the --out-of-scope-label {train.absent_label!r}. {advice}"
    )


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
            f"Conflicting labels for one text: {_where(conflicts)}. Compare {earlier.place}, "
            f"{earlier.text[:40]!r}."
        )
    marked = [row for row in train.rows if row.spans]
    if cut := [row for row in marked if any(cuts_a_word(row.text, span) for span in row.spans)]:
        yield f"Spans that start or end inside a word, and may be misaligned: {_where(cut)}."
    if len(whole := list(filter(_is_all_slots, marked))) > len(marked) / 2:
        yield (
            f"Slots that take up a whole sentence or clause: {_where(whole)}. The tags may be "
            "parts of speech, or Chinese may have been split only at spaces, as in Label Studio's "
            "CoNLL export. Export its JSON instead."
        )
    if lost := [row for row in train.rows if "\ufffd" in row.text]:
        yield f"Characters lost to an earlier save in the wrong encoding: {_where(lost)}."


def _is_all_slots(row: Example) -> bool:
    """Whether spans take whole sentences or clauses, as when Chinese is split only at spaces."""
    values = [row.text[span.start : span.end] for span in row.spans]
    clauses = {part for part in re.split(r"\W+", row.text) if len(part) > 5 and not part.isascii()}
    covered = len(fold("".join(values))) >= sum(map(str.isalnum, row.text))
    return covered or not clauses.isdisjoint(values)


def _refusals(train: Examples) -> tuple[list[str], list[str]]:
    """A note on the questions that must get no answer, or a warning if most are such."""
    wants_answers = "answer" in SCHEMAS[train.task].needs
    if not (rows := [row for row in train.rows if wants_answers and not has_answer(row)]):
        return [], []
    remark = (
        f"Questions with an empty answer, which the model learns not to answer: {_where(rows)}."
    )
    if len(rows) <= len(train) / 2:
        return [remark], []
    return [], [f"{remark} If they reword the question above, move them to a 相似问 column."]


def _label_warnings(labels: dict[str, int], similar: list[list[str]]) -> Iterator[str]:
    if similar:
        groups = "; ".join(map(listed, similar[:5]))
        yield f"Labels that differ only in case or spacing count as different: {groups}."
    for separator in DOUBTFUL_SEPARATORS:
        if joined := joined_labels(labels, separator):
            yield (
                f"Each of these counts as one label: {listed(joined)}. For multi-label data, pass "
                f"--label-separator {separator!r}."
            )
    if rare := [label for label, count in labels.items() if count < _FEW_EXAMPLES]:
        yield f"Labels with fewer than {_FEW_EXAMPLES} examples are hard to learn: {listed(rare)}."


def _part_warnings(
    train: Examples, name: str, part: Examples, overlap: list[Example]
) -> Iterator[str]:
    if overlap:
        yield f"Overlap of {name} with the training data flatters its score: {_where(overlap)}."
    unseen = _names(part) - _names(train)
    if unseen := {label for label in unseen if not is_out_of_scope(label)}:
        yield f"Labels in {name} that the training data lacks: {listed(sorted(unseen))}."
    if SCHEMAS[train.task].pairs:
        seen = {sentence for row in train.rows for sentence in sentences(row)}
        shared = [row for row in part.rows if not seen.isdisjoint(sentences(row))]
        if len(shared) > len(overlap):
            yield f"Pairs in {name} that share a sentence with the training data: {_where(shared)}."


def _names(examples: Examples) -> set[str]:
    slots = {span.name for row in examples.rows for span in row.spans}
    return slots | {label for row in examples.rows for label in row.all_labels}


def _where(rows: list[Example]) -> str:
    return counted(len(rows), "row") + (f" (first on {rows[0].place})" if rows[0].line else "")
