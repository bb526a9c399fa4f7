"""The one reading path: any supported files, folders or DataFrames, as typed examples."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from tfshorttext.data import limits
from tfshorttext.data.examples import Examples, TaskName
from tfshorttext.data.formats import Data, is_one_table, open_source, read_table
from tfshorttext.data.formats.folders import members
from tfshorttext.data.formats.source import FRAME, Source, listed
from tfshorttext.data.options import DEFAULT_OPTIONS, ReadOptions
from tfshorttext.data.read.contents import require_plain_texts
from tfshorttext.data.read.filters import selected
from tfshorttext.data.read.label_columns import with_one_label_column
from tfshorttext.data.read.label_sets import settle_labels
from tfshorttext.data.read.labels import with_whole_numbers
from tfshorttext.data.read.layout import find_layout
from tfshorttext.data.read.out_of_scope import mark_out_of_scope
from tfshorttext.data.read.rows import read_rows
from tfshorttext.data.schemas import SCHEMAS
from tfshorttext.errors import UserError


def read_examples(
    source: "Data | Sequence[Data]",
    options: ReadOptions = DEFAULT_OPTIONS,
    task: TaskName | None = None,
    known: Collection[str] = (),
    or_sets: bool = False,
) -> Examples:
    """Read labelled rows from one source, or from a list of them as one.

    The task follows from the data unless it is given. The result's `notes` say how the files were
    read, and which rows were skipped and why. `known` labels, such as a model's, are never cut at a
    separator. With `or_sets`, a given task becomes its multi-label form if the rows are such.
    """
    task = task or options.task
    given = list(source) if isinstance(source, list | tuple) else [source]
    if not given:
        raise UserError("Name at least one file to read.")
    origins = [open_source(data, options) for data in given]
    whole = Source(Path(), options, ", ".join(dict.fromkeys(origin.name for origin in origins)))
    parts: list[Examples] = []
    for part in _parts(origins, given, task):
        parts.append(part)
        if sum(map(len, parts)) > limits.ROWS:
            raise whole.error(
                f"it is over the limit of {limits.ROWS:,} rows. Use a sample of them."
            )
    if not any(map(len, parts)):
        raise whole.error("it has no rows.")
    examples = _joined(whole.name, parts if task else _simplified(parts))
    examples = settle_labels(whole, examples, known, may_change=or_sets or not task)
    if examples.has_label_sets:
        return examples
    return mark_out_of_scope(with_whole_numbers(examples), options.out_of_scope_label)


def _parts(origins: list[Source], given: list[Data], task: TaskName | None) -> Iterator[Examples]:
    seen = set()
    for origin, data in zip(origins, given, strict=True):
        with members(origin, is_one_table) as files:
            for file in files:
                # A file may be named twice, or by itself and within its folder.
                if (key := id(data) if file.name == FRAME else file.path.resolve()) in seen:
                    continue
                seen.add(key)
                part = _read(file, data, task)
                if file is origin and not (part.rows or part.lexicons or part.entries):
                    raise file.error(" ".join(("it has no rows.", *part.notes)))
                yield part


def _read(source: Source, data: Data, task: TaskName | None) -> Examples:
    table = selected(source, read_table(source, data))
    examples = partial(Examples, lexicons=table.lexicons, entries=table.entries)
    if not table.sample:
        return examples(task or "classification", [], source.name, source.notes)
    if task is None or SCHEMAS[task].with_sets:
        table = with_one_label_column(source, table)
    layout = find_layout(source, table, task)
    require_plain_texts(source, table, layout.roles, layout.wordings)
    if not (rows := read_rows(source, table, layout)):
        raise source.error(" ".join(("it has no usable rows.", *source.notes)))
    notes = (f"Read as {table.format}: {layout.describe(table)}.", *source.notes)
    return examples(layout.task, rows, source.name, notes)


def _simplified(parts: list[Examples]) -> list[Examples]:
    """Rasa files may mark slots, but where none does, they are for classification."""
    if any(row.spans for part in parts for row in part.rows):
        return parts
    return [
        replace(part, task=plainer)
        if (plainer := SCHEMAS[part.task].plainer) and _has_labels(part)
        else part
        for part in parts
    ]


def _has_labels(part: Examples) -> bool:
    return any(row.all_labels for row in part.rows)


def _joined(name: str, parts: list[Examples]) -> Examples:
    if len(parts) == 1:
        return replace(parts[0], source=name)
    first, *others = (part for part in parts if part.rows)
    for part in others:
        if part.task != first.task:
            raise UserError(
                f"{part.source} is {part.task} data, but {first.source} is {first.task} data. "
                "Give files of one kind, or pass --task."
            )
        if _has_labels(part) != _has_labels(first):
            raise UserError(f"Only one of {first.source} and {part.source} gives its rows labels.")
    files: dict[str, list[str]] = defaultdict(list)
    lexicons: dict[str, list[str]] = defaultdict(list)
    for part in parts:
        for note in part.notes:
            files[note].append(Path(part.source).name)
        for lexicon, words in part.lexicons.items():
            lexicons[lexicon] += words
    rows = [replace(row, file=part.source) for part in parts for row in part.rows]
    notes = tuple(f"{listed(names)}: {note}" for note, names in files.items())
    entries = tuple(entry for part in parts for entry in part.entries)
    return Examples(first.task, rows, name, notes, dict(lexicons), entries=entries)
