"""The line on which each record of a JSON document starts."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

# A string, which a colon makes a key, or the start of a list or an object.
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"(\s*:)?|[\[{]', re.DOTALL)


class Record(dict[str, Any]):
    """A record that was put together from the document. `origin` is the value that it came from."""

    def __init__(self, origin: Any, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        self.origin = origin


def _origin(item: Any) -> Any:
    return item.origin if isinstance(item, Record) else item


def starting_lines(text: str, document: Any, items: list[Any]) -> list[int] | None:
    """None if a key that is written twice has hidden a part of the text.

    The parser gives no positions, but it keeps the order of the text, so the two are read in step.
    """
    lines = {id(_origin(item)): 0 for item in items}
    starts = (token.start() for token in _TOKEN.finditer(text) if not token[1])
    line, counted = 1, 0
    for value, start in zip_longest(_values(document), starts):
        if value is None or start is None:
            return None
        if id(value) in lines:
            line, counted = line + text.count("\n", counted, start), start
            lines[id(value)] = line
    found = [1]
    for item in items:  # A number or a null has no token, and takes the line before it.
        found.append(lines[id(_origin(item))] or found[-1])
    return found[1:]


def _values(document: Any) -> Iterator[Any]:
    """Every list, object and string but the keys, in the order of the text."""
    waiting = [document]
    while waiting:
        if isinstance(value := waiting.pop(), list | dict):
            waiting += reversed(value.values() if isinstance(value, dict) else value)
        if isinstance(value, list | dict | str):
            yield value
