"""The one reading path: any supported file or DataFrame, as typed examples."""

import re
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

from tfshorttext.data import limits
from tfshorttext.data.examples import Example, Examples, Span, TaskName
from tfshorttext.data.formats import Data, open_source, read_table
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Table, cell_text, is_blank
from tfshorttext.data.options import DEFAULT_OPTIONS, ReadOptions
from tfshorttext.data.read.columns import Roles, describe, labelled_roles
from tfshorttext.data.read.labels import (
    LIST_SEPARATORS,
    combined_labels,
    multi_label_error,
    pair_label,
    single_label,
)
from tfshorttext.data.read.out_of_scope import mark_out_of_scope
from tfshorttext.data.read.spans import BadSpans, outermost, parse_spans


def read_examples(
    source: Data, options: ReadOptions = DEFAULT_OPTIONS, task: TaskName | None = None
) -> Examples:
    """Read labelled rows. The task follows from the data unless it is given.

    The result's `notes` say how the file was read, and which rows were skipped and why.
    """
    origin = open_source(source, options)
    table = read_table(origin, source)
    if not table.sample:
        raise origin.error("it has no rows.")
    wanted = task or options.task
    task, roles = labelled_roles(origin, table, wanted)
    rows = list(islice(_examples(origin, table, task, roles), limits.ROWS + 1))
    if len(rows) > limits.ROWS:
        raise origin.error(f"it is over the limit of {limits.ROWS:,} rows. Use a sample of them.")
    if not rows:
        raise origin.error(" ".join(("it has no usable rows.", *origin.notes)))
    _require_single_labels(origin, rows)
    if not wanted and task == "slots" and rows[0].label and not any(row.spans for row in rows):
        task = "classification"
    notes = (f"Read as {table.format}: {describe(table, roles)}.", *origin.notes)
    examples = Examples(task, rows, origin.name, notes, table.lexicons)
    return mark_out_of_scope(examples, options.out_of_scope_label)


def _examples(source: Source, table: Table, task: TaskName, roles: Roles) -> Iterator[Example]:
    header = {role: table.columns[i] for role, i in roles.items()}
    # Slots may come without intents, but not with intents on some rows only.
    needs_label = "label" in roles and (
        task != "slots" or any(value != "[]" for value in table.values(roles["label"]))
    )
    for line, cells in table.rows:
        row = {role: cells[i] for role, i in roles.items()}
        text = _text(source, row["text"], line)
        text_b = _text(source, row["text_b"], line) if "text_b" in row else None
        label = single_label(source, row["label"], line) if "label" in row else ""
        if not text.strip() or (text_b is not None and not text_b.strip()):
            source.skip("blank" if is_blank(cells) else "no text", line)
        elif row == header:
            source.skip("the header again", line)
        elif needs_label and not label:
            source.skip("no label", line)
        elif (spans := _spans(source, text, row, line)) is not None:
            label = pair_label(source, label, line) if task == "similarity" else sys.intern(label)
            answer = cell_text(row["answer"]).strip() if "answer" in row else None
            yield Example(text, label or None, text_b, answer, spans, line)
            for other in _paraphrases(row["paraphrases"]) if "paraphrases" in row else ():
                yield Example(other, label or None, answer=answer, line=line)


def _paraphrases(cell: Any) -> list[str]:
    """A knowledge base keeps a question's other wordings in one cell."""
    texts = cell if isinstance(cell, list) else re.split(r"[\n|;；]|##", cell_text(cell))
    return [text for item in texts if (text := cell_text(item).strip())]


def _text(source: Source, cell: Any, line: int) -> str:
    if isinstance(cell, list | dict):
        raise source.error("its text is a list or an object. Write it as one string.", line)
    return cell_text(cell)


def _spans(source: Source, text: str, row: dict[str, Any], line: int) -> tuple[Span, ...] | None:
    if "spans" not in row:
        return ()
    try:
        spans = parse_spans(text, row["spans"], row.get("tokens"))
    except BadSpans as reason:
        source.skip(str(reason), line)
        return None
    if len(kept := outermost(spans)) < len(spans):
        source.count("Skipped the inner of two overlapping spans in {rows}", line)
    return kept


def _require_single_labels(source: Source, rows: list[Example]) -> None:
    first_lines = {row.label: row.line for row in reversed(rows) if row.label}
    if len(first_lines) + len({s.name for row in rows for s in row.spans}) > limits.LABELS:
        raise source.error(
            f"it is over the limit of {limits.LABELS:,} different labels. Check --label-column; "
            "for questions with their answers, pass --task faq."
        )
    if combined := combined_labels(first_lines, LIST_SEPARATORS):
        label = min(combined, key=first_lines.__getitem__)
        raise multi_label_error(source, repr(label), first_lines[label])
