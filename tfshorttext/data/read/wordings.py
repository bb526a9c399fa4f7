"""Other wordings of a row's text: in one cell, across columns, or down the rows below it."""

import re
from typing import Any

from tfshorttext.data import names
from tfshorttext.data.formats.table import Table, cell_text, numbered_columns
from tfshorttext.data.formats.tags import token_text
from tfshorttext.data.read.cells import decoded
from tfshorttext.data.read.contents import is_graded

_STANDARD = re.compile("标准|標準|standard|canonical")


def wording_columns(table: Table, roles: dict[str, int]) -> list[int]:
    """The columns without a role that hold more texts for the row's label or answer."""
    free = {i: name for i, name in enumerate(table.columns) if i not in roles.values()}
    found = {i for i, name in free.items() if names.is_wording(name) or _lists_texts(table, i)}
    # A merged header names only the first of its columns.
    for i, unnamed in enumerate(numbered_columns(len(table.columns))):
        if i - 1 in found and free.get(i) == unnamed and table.values(i):
            found.add(i)
    rest = [free.get(i, "") if i not in found else "" for i in range(len(table.columns))]
    numbered = [i for i, name in enumerate(rest) if names.is_numbered_text(name)]
    others = [name if i not in numbered else "" for i, name in enumerate(rest)]
    texts = names.named("text", others)
    if "label" in roles:
        # Two numbered texts beside a label are a pair.
        wordings = len(numbered) + len(texts) > 2 and not is_graded(table, roles["label"])
    else:
        wordings = "answer" in roles
    if wordings:
        found.update(numbered if texts or "text" in roles else numbered[1:])
    standard = [i for i in texts if _STANDARD.search(names.plain(free[i]))]
    if len(standard) == 1 and "text" not in roles:
        found.update(i for i in texts if i not in standard and _is_question(free[i]))
    return sorted(found)


def split_wordings(cell: Any, alone: bool) -> list[str]:
    """Where each wording has a column to itself, a semicolon is part of the wording."""
    items = decoded(cell)
    if not isinstance(items, list):
        items = re.split(r"[\n|;；]|##" if alone else r"\n", cell_text(cell))
    return [text for item in items if (text := token_text(item).strip())]


def _lists_texts(table: Table, column: int) -> bool:
    """`"questions": [...]`. Under a name in the singular, a list may be one text's tokens."""
    cells = [row[column] for row in table.sample if row[column]]
    return (
        names.usual(table.columns[column]) in ("questions", "queries", "utterances", "examples")
        and bool(cells)
        and all(isinstance(cell, list) and all(map(_is_text, cell)) for cell in cells)
    )


def _is_text(item: Any) -> bool:
    return isinstance(item, str) or (isinstance(item, dict) and item.keys() == {"text"})


def _is_question(name: str) -> bool:
    return bool(re.search("问|問|question|query|utterance", names.plain(name)))
