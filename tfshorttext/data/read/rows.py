"""A table's rows as examples, once its layout is known."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from tfshorttext.data import limits, names
from tfshorttext.data.examples import Example
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import NOT_ANNOTATED, Row, Table, cell_text, is_blank
from tfshorttext.data.formats.tags import BAIDU_SEPARATOR
from tfshorttext.data.read.cells import SHEET_ERRORS, as_tokens, plain_text, require_values
from tfshorttext.data.read.filters import is_total, of_one_part
from tfshorttext.data.read.labels import pair_label, read_label
from tfshorttext.data.read.layout import Layout
from tfshorttext.data.read.offsets import Annotation, choose_reading
from tfshorttext.data.read.spans import BadSpans, annotation, exact, outermost, spans_of
from tfshorttext.data.read.wordings import split_wordings
from tfshorttext.data.schemas import SCHEMAS

Read = Iterator[tuple[Example, list[Any]]]  # Each example with the cells that it came from.


def read_rows(source: Source, table: Table, layout: Layout) -> list[Example]:
    """At most one row more than the limit."""
    rows = _examples(source, table, layout)
    if SCHEMAS[layout.task].uses("wordings"):
        rows = _with_wordings(table, layout, rows)
    rows = islice(_complete(source, table, layout, rows), limits.ROWS + 1)
    return _with_spans(source, layout, rows) if "spans" in layout.roles else [r for r, _ in rows]


def _usable(source: Source, table: Table, layout: Layout) -> Iterator[Row]:
    columns = [*layout.roles.values(), *layout.wordings]
    target = layout.roles.get(SCHEMAS[layout.task].target)
    for line, cells in of_one_part(source, table):
        used = [cells[i] for i in columns]
        if target is not None and not table.fixed and is_total(table, cells, used, target):
            source.skip("a total", line)
        else:
            require_values(source, used, line)
            yield line, cells


def _examples(source: Source, table: Table, layout: Layout) -> Read:
    roles, takes_sets = layout.roles, SCHEMAS[layout.task].with_sets is not None
    # Among lists of labels, a record without the key has none.
    lists = "label" in roles and any(isinstance(c[roles["label"]], list) for c in table.sample)
    for line, cells in _usable(source, table, layout):
        if layout.marks and (marked := layout.marks.read(cells)):
            text = marked[0] or cell_text(cells[roles["text"]])
        else:
            listed = roles["text"] in layout.wordings
            text = "" if listed else _text(source, cells[roles["text"]], line)
        text_b = _text(source, cells[roles["text_b"]], line) if "text_b" in roles else None
        cell = cells[roles["label"]] if "label" in roles else ""
        label, labels = read_label(source, [] if lists and cell is None else cell, line, takes_sets)
        if label and layout.scenario is not None:
            label = f"{cell_text(cells[layout.scenario]).strip()}_{label}"
        answer = _answer(cells[roles["answer"]]) if "answer" in roles else None
        yield (
            Example(text, sys.intern(label) or None, text_b, answer, (), line, labels=labels),
            cells,
        )


def _text(source: Source, cell: Any, line: int) -> str:
    if isinstance(cell, list | dict):
        raise source.error("its text is a list or an object. Write it as one string.", line)
    return plain_text(cell)


def _answer(cell: Any) -> str:
    if isinstance(cell, list) and len(cell) <= 1:
        cell = cell[0] if cell else ""
    return cell_text(cell).strip()


def _with_wordings(table: Table, layout: Layout, rows: Read) -> Read:
    """A row continues the entry above if it has no text of its own, or the same text or number.
    One with a new question and no answer is a question not to answer."""
    ids = names.named("id", table.columns)[:1] if "answer" in layout.roles else []
    if not layout.wordings and not ids:
        yield from rows
        return
    entry, entry_id = Example(""), ""
    for row, cells in rows:
        alone = len(layout.wordings) == 1
        others = [text for i in layout.wordings for text in split_wordings(cells[i], alone)]
        own_id = "".join(cell_text(cells[i]).strip() for i in ids)
        same_text = bool(others) and row.text.strip() in ("", entry.text.strip())
        same_entry = same_text or (own_id and own_id == entry_id)
        agrees = row.all_labels in ((), entry.all_labels) and row.answer in (None, "", entry.answer)
        if same_entry and agrees and layout.roles["text"] not in layout.wordings:
            row = replace(row, label=entry.label, labels=entry.labels, answer=entry.answer)
        elif row.text.strip() or others:
            entry, entry_id, same_text = row, own_id, not row.text.strip()
        if not same_text:
            yield row, cells
        yield from ((replace(row, text=text), cells) for text in others)


def _complete(source: Source, table: Table, layout: Layout, rows: Read) -> Read:
    schema, roles = SCHEMAS[layout.task], layout.roles
    # Slots may come without intents, but not with intents on some rows only.
    needs_label = "label" in roles and (
        "label" in schema.needs or any(value != "[]" for value in table.values(roles["label"]))
    )
    for row, cells in rows:
        if not row.text.strip() or (row.text_b is not None and not row.text_b.strip()):
            source.skip("blank" if is_blank(cells) else "no text", row.line)
        elif not SHEET_ERRORS.isdisjoint((row.text, row.text_b, row.label, row.answer)):
            source.skip("a spreadsheet's error value, such as #N/A", row.line)
        elif needs_label and not row.label and row.labels is None:
            source.skip("not annotated" if NOT_ANNOTATED in cells else "no label", row.line)
        elif schema.pairs and row.label not in ("0", "1"):
            yield replace(row, label=pair_label(source, row.label or "", row.line)), cells
        else:
            yield row, cells


def _with_spans(source: Source, layout: Layout, rows: Read) -> list[Example]:
    annotated = []
    for row, cells in rows:
        try:
            annotated.append((row, _annotation(layout, row.text, cells)))
        except BadSpans as reason:
            source.skip(str(reason), row.line)
    reading = choose_reading(source, [claims for _, claims in annotated])
    examples = []
    for row, claims in annotated:
        try:
            spans = spans_of(claims, reading)
        except BadSpans as reason:
            source.skip(str(reason), row.line)
            continue
        if len(kept := outermost(spans)) < len(spans):
            source.count("Skipped the inner of two overlapping spans in {rows}", row.line)
        examples.append(replace(row, text=claims.text, spans=kept))
    return examples


def _annotation(layout: Layout, text: str, cells: list[Any]) -> Annotation:
    if layout.marks:
        if (marked := layout.marks.read(cells)) is None or not marked[0].strip():
            raise BadSpans(f"a text that is not marked as {layout.marks.notation}")
        return exact(*marked)
    written = cells[layout.roles.get("tokens", layout.roles["text"])]
    tokenised = "tokens" in layout.roles or BAIDU_SEPARATOR in cell_text(written)
    return annotation(text, cells[layout.roles["spans"]], as_tokens(written) if tokenised else [])
