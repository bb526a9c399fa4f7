"""JSON and JSON Lines."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from tfshorttext.data import limits, names
from tfshorttext.data.formats import exports, label_studio
from tfshorttext.data.formats.documents import document_text, load_document, parse
from tfshorttext.data.formats.grid import from_grid
from tfshorttext.data.formats.places import Record, starting_lines
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Table, require_few_columns
from tfshorttext.data.formats.tags import as_tags, join_tokens, token_text
from tfshorttext.errors import UserError

Records = Callable[[], Iterator[tuple[int, Any]]]

_EXPORTS: dict[str, exports.Reader] = {
    "Rasa": exports.read_rasa,
    "Label Studio": label_studio.read_tasks,
    "LUIS": exports.read_luis,
    "Dialogflow": exports.read_dialogflow,
    "Snips": exports.read_snips,
}


def is_json_lines(source: Source) -> bool:
    """Either suffix is used for either format, so the first lines decide."""
    first, second, *_ = [*filter(None, map(str.strip, source.head)), "", ""]
    if not second:
        return source.suffix in (".jsonl", ".ndjson") and first[:1] != "["
    return first[0] + first[-1] in ("{}", "[]", '""')


def read_json_lines(source: Source) -> Table:
    def records() -> Iterator[tuple[int, Any]]:
        return ((n, parse(source, line, n)) for n, line in source.lines() if line.strip())

    if label_studio.is_task(next(records(), (0, None))[1]):
        source.require_size(limits.JSON_BYTES, "Export fewer tasks.")
        lines, tasks = map(list, zip(*records(), strict=True))
        return _from_document(source, tasks, lambda _: lines)
    return from_records(source, "JSON Lines", records)


def read_json(source: Source) -> Table:
    document = load_document(source, text := document_text(source))

    def lines(items: list[Any]) -> Sequence[int]:
        found = starting_lines(text, document, items) if "\n" in text.strip() else None
        if found is None and len(items) > 1:
            source.note("Its lines do not tell its rows apart, so a row's line is its position.")
        return found or range(1, len(items) + 1)

    return _from_document(source, document, lines)


def _from_document(
    source: Source, document: Any, lines_of: Callable[[list[Any]], Sequence[int]]
) -> Table:
    format, export = _export(source, document) or ("JSON", exports.Export(_items(source, document)))
    lines = lines_of(items := export.records)
    table = from_records(source, format, lambda: zip(lines, items, strict=True))
    table.lexicons, table.entries = export.lexicons, export.entries
    table.whole_file &= items is document
    return table


def _export(source: Source, document: Any) -> tuple[str, exports.Export] | None:
    for name, read in _EXPORTS.items():
        try:
            if export := read(source, document):
                return f"{name} JSON", replace(export, records=list(export.records))
        except UserError:
            raise
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            cause = (
                f"it lacks {error}"
                if isinstance(error, KeyError)
                else "a part of it is empty or odd"
            )
            raise source.error(f"it is laid out as {name} exports are, but {cause}.") from None
    return None


def _items(source: Source, document: Any) -> list[Any]:
    """The list of examples, wherever the document keeps it."""
    if isinstance(document, list):
        return document
    if not isinstance(document, dict):
        raise source.error('it must hold a list, such as [{"text": "...", "label": "..."}].')
    if document.keys() >= {"columns", "data"}:
        return [document["columns"], *_items(source, document["data"])]
    if any(isinstance(value, str) for key, value in document.items() if names.named("text", [key])):
        return [document]
    if _holds_columns(document):
        return _transposed(source, document)
    lists = {key: value for key, value in document.items() if value and isinstance(value, list)}
    if len(lists) > 1 and all(isinstance(value[0], str) for value in lists.values()):
        return [Record(t, {"text": t, "label": key}) for key, texts in lists.items() for t in texts]
    parts = {key: items for key, items in lists.items() if not isinstance(items[0], str)} or lists
    exports.note_unused_keys(source, document, *parts)
    return _part(source, parts)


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
    text = names.named("text", list(document))[0]
    rows = zip(*columns, strict=True)
    return [Record(row[text], dict(zip(document, row, strict=True))) for row in rows]


def _part(source: Source, lists: dict[str, list[Any]]) -> list[Any]:
    usual = next((key for key in ("train", "common_examples", "utterances") if key in lists), None)
    key = source.options.sheet or (next(iter(lists)) if len(lists) == 1 else usual)
    if not lists:
        raise source.error("it holds no list of examples.")
    if key is None or key not in lists:
        raise source.error(f"pass --sheet with one of its lists: {', '.join(map(repr, lists))}.")
    if len(lists) > 1:
        source.note(f"Read the list {key!r}. For another, pass --sheet: {', '.join(lists)}.")
    # CLINC150 keeps each part's out-of-scope rows beside it.
    return lists[key] + lists.get(f"oos_{key}", [])


def from_records(source: Source, format: str, records: Records) -> Table:
    if isinstance(next(records(), (0, None))[1], list):
        grid = ((line, item if isinstance(item, list) else [item]) for line, item in records())
        return from_grid(source, format, grid)
    # A pass of its own, since a key may first appear on the last line.
    keys: dict[str, Any] = {}
    unchanged = True
    for line, item in records():
        keys.update(fields := _fields(source, item, line))
        unchanged &= fields is item or isinstance(item, str)
        require_few_columns(source, len(keys), line)
    rows = ((line, list(map(_fields(source, item, line).get, keys))) for line, item in records())
    return Table(format, list(keys), rows, whole_file=unchanged)


def _fields(source: Source, item: Any, line: int) -> dict[str, Any]:
    if isinstance(item, str):
        return {"text": item}
    if not isinstance(item, dict):
        raise source.error('it must be an object, such as {"text": "...", "label": "..."}.', line)
    if key := _tokens_key(item):
        tokens = list(map(token_text, item[key]))
        rest = {name: cell for name, cell in item.items() if name != key}
        return {"text": join_tokens(tokens), "tokens": tokens} | rest
    if "domain" in item and "intent" in item and isinstance(item.get("slots"), dict):
        # SMP-ECDT: an intent such as QUERY means nothing without its domain.
        return {**item, "intent": f"{item['domain']}.{item['intent']}"}
    return item


def _tokens_key(item: dict[str, Any]) -> str | None:
    """The key of a record's tokens, if it gives its text only as those."""
    lists = [key for key, cell in item.items() if isinstance(cell, list)]
    if not lists or isinstance(item.get("text"), str):
        return None
    texts = [key for key in item if names.named("text", [key])]
    if any(isinstance(item[key], str) for key in texts):
        return None
    tagged = any(item[key] and as_tags(item[key]) for key in lists)
    found = (key for key in lists if names.named("tokens", [key]) or (tagged and key in texts))
    return next(found, None)
