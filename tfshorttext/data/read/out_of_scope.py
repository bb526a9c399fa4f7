"""A file's own name for messages that fit no intent."""

from dataclasses import replace

from tfshorttext.data.examples import OUT_OF_SCOPE, Example, Examples
from tfshorttext.data.formats.source import counted


def mark_out_of_scope(examples: Examples, name: str | None) -> Examples:
    """Give the rows that are labelled `name` the label that every task knows."""
    if name is None:
        return examples
    name = str(name).strip()
    count = sum(name in (row.label, row.answer) for row in examples.rows)
    if not count:
        return replace(examples, absent_label=name)
    note = f"Read {counted(count, 'row')} labelled {name!r} as out of scope, {OUT_OF_SCOPE!r}."
    rows = [_marked(row, name) for row in examples.rows]
    return replace(examples, rows=rows, notes=(*examples.notes, note))


def _marked(row: Example, name: str) -> Example:
    if row.label == name:
        return replace(row, label=OUT_OF_SCOPE)
    # A knowledge base reads labels as answers.
    return replace(row, answer=OUT_OF_SCOPE) if row.answer == name else row
