"""JSON and JSON Lines."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from tfshorttext.data import limits, names
from tfshorttext.data.formats.grid import from_grid
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Table, cell_text, require_few_columns
from tfshorttext.data.formats.tags import join_tokens

Records = Callable[[], Iterator[tuple[int, Any]]]

_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def is_json_lines(source: Source) -> bool:
    """Either suffix is used for either format, so the first lines decide."""
    first, second, *_ = [*filter(None, map(str.strip, source.head)), "", ""]
    if not second:
        return source.path.suffix.lower() in (".jsonl", ".ndjson") and first[:1] != "["
    return first[0] + first[-1] in ("{}", "[]", '""')


def read_json_lines(source: Source) -> Table:
    def records() -> Iterator[tuple[int, Any]]:
        return ((n, _parse(source, line, n)) for n, line in source.lines() if line.strip())

    return _table(source, "JSON Lines", records)


def read_json(source: Source) -> Table:
    """An item's "line" is its position in the list, counted from 1."""
    text = source.text(limits.JSON_BYTES, "Save it as JSON Lines.")
    document = _parse(source, text, 1) if text.strip() else []
    items = _items(source, document)
    table = _table(source, "JSON", lambda: enumerate(items, 1))
    table.whole_file = items is document
    return table


def _parse(source: Source, text: str, line: int) -> Any:
    too_deep = f"it is nested over the limit of {limits.NESTING} levels."
    try:
        value = json.loads(text, strict=False, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        problem = f"it is not valid JSON ({error.msg}, column {error.colno})."
        raise source.error(problem, line + error.lineno - 1) from None
    except ValueError:
        raise source.error("it holds a number that is too long. Put it in quotes.", line) from None
    except RecursionError:
        raise source.error(too_deep, line) from None
    if text.count("[") + text.count("{") > limits.NESTING and _is_too_deep(value):
        raise source.error(too_deep, line)
    if _SURROGATE.search(text):  # Half an emoji becomes "?", so that it can be written again.
        return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    return value


def _is_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, list | dict) else []
    for _ in range(limits.NESTING):
        inside = chain.from_iterable(v.values() if isinstance(v, dict) else v for v in level)
        level = [item for item in inside if isinstance(item, list | dict)]
    return bool(level)


def _items(source: Source, document: Any) -> list[Any]:
    """The list of examples, wherever the document keeps it."""
    if isinstance(document, list):
        return document
    if not isinstance(document, dict):
        raise source.error('it must hold a list, such as [{"text": "...", "label": "..."}].')
    if "rasa_nlu_data" in document:
        return _items(source, document["rasa_nlu_data"])
    if document.keys() >= {"columns", "data"}:
        return [document["columns"], *_items(source, document["data"])]
    if any(isinstance(value, str) for key, value in document.items() if names.named("text", [key])):
        return [document]
    if _holds_columns(document):
        return _transposed(source, document)
    lists = {key: value for key, value in document.items() if value and isinstance(value, list)}
    if len(lists) > 1 and all(isinstance(value[0], str) for value in lists.values()):
        return [{"text": text, "label": key} for key, texts in lists.items() for text in texts]
    return _part(source, {k: v for k, v in lists.items() if not isinstance(v[0], str)} or lists)


def _holds_columns(document: dict[str, Any]) -> bool:
    """Not to be confused with `{label: [texts]}`, where one label may be called "query"."""
    keys = list(document)
    texts = [document[keys[i]] for i in names.named("text", keys)]
    return (
        bool(texts)
        and all(isinstance(column, list | dict) for column in document.values())
        and all(isinstance(cell, str | None) for cell in _cells(texts[0]))
        and sum(map(names.is_known, keys)) >= min(2, len(keys))
    )


def _cells(column: list[Any] | dict[str, Any]) -> list[Any]:
    return list(column.values()) if isinstance(column, dict) else column


def _transposed(source: Source, document: dict[str, Any]) -> list[Any]:
    """Columns as lists, or as `DataFrame.to_json` writes them."""
    columns = list(map(_cells, document.values()))
    if len(set(map(len, columns))) > 1:
        raise source.error("its columns have different lengths.")
    return [dict(zip(document, row, strict=True)) for row in zip(*columns, strict=True)]


def _part(source: Source, lists: dict[str, list[Any]]) -> list[Any]:
    usual = next((key for key in ("train", "common_examples") if key in lists), None)
    key = source.options.sheet or (next(iter(lists)) if len(lists) == 1 else usual)
    if not lists:
        raise source.error("it holds no list of examples.")
    if key is None or key not in lists:
        raise source.error(f"pass --sheet with one of its lists: {', '.join(map(repr, lists))}.")
    if len(lists) > 1:
        source.note(f"Read the list {key!r}. For another, pass --sheet: {', '.join(lists)}.")
    # CLINC150 keeps each part's out-of-scope rows beside it.
    return lists[key] + lists.get(f"oos_{key}", [])


def _table(source: Source, format: str, records: Records) -> Table:
    if isinstance(next(records(), (0, None))[1], list):
        grid = ((line, item if isinstance(item, list) else [item]) for line, item in records())
        return from_grid(source, format, grid)
    # A pass of its own, since a key may first appear on the last line.
    keys: dict[str, Any] = {}
    for line, item in records():
        keys.update(_fields(source, item, line))
        require_few_columns(source, len(keys), line)
    rows = ((line, list(map(_fields(source, item, line).get, keys))) for line, item in records())
    return Table(format, list(keys), rows)


def _fields(source: Source, item: Any, line: int) -> dict[str, Any]:
    if isinstance(item, str):
        return {"text": item}
    if not isinstance(item, dict):
        raise source.error('it must be an object, such as {"text": "...", "label": "..."}.', line)
    if isinstance(item.get("tokens"), list) and "text" not in item:
        return {"text": join_tokens(list(map(cell_text, item["tokens"]))), **item}
    if "domain" in item and "intent" in item and isinstance(item.get("slots"), dict):
        # SMP-ECDT: an intent such as QUERY means nothing without its domain.
        return {**item, "intent": f"{item['domain']}.{item['intent']}"}
    return item
