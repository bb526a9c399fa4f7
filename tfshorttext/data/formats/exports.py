"""JSON that chatbot platforms export: Rasa, LUIS and its successor CLU, Snips and Dialogflow."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tfshorttext.data.examples import OUT_OF_SCOPE, Entry
from tfshorttext.data.formats.documents import load_document
from tfshorttext.data.formats.marks import Piece, as_cell, from_pieces
from tfshorttext.data.formats.places import Record
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import cell_text

DIALOGFLOW_FILE = re.compile(r"(.+)_(usersays|entries)_[\w-]+\.json", re.IGNORECASE)


@dataclass(frozen=True)
class Export:
    """One record an example, and the export's slot values, synonyms and regexes."""

    records: list[dict[str, Any]]
    lexicons: dict[str, list[str]] = field(default_factory=dict)
    entries: tuple[Entry, ...] = ()


Reader = Callable[[Source, Any], Export | None]  # Gives None for a document of another kind.


def read_rasa(source: Source, document: Any) -> Export | None:
    if not isinstance(document, dict) or "rasa_nlu_data" not in document:
        return None
    data = document["rasa_nlu_data"]
    keys = "common_examples", "lookup_tables", "entity_synonyms", "regex_features"
    note_unused_keys(source, data, *keys)
    records, tables, synonyms, regexes = (data.get(key) or [] for key in keys)
    lexicons: dict[str, list[str]] = {}
    for table in tables:
        if isinstance(table["elements"], list):
            lexicons.setdefault(table["name"], []).extend(map(cell_text, table["elements"]))
        else:
            source.note(f"Left unused: the file of {table['name']}. Pass it with --lexicon.")
    entries = [Entry(r["name"].strip(), r["pattern"].strip(), is_regex=True) for r in regexes]
    return Export(records, lexicons, (*_synonyms("", synonyms, "value", "synonyms"), *entries))


def read_luis(source: Source, document: Any) -> Export | None:
    if not isinstance(document, dict):
        return None
    if "luis_schema_version" in document:
        lists = {item["name"]: item["subLists"] for item in document.get("closedLists") or ()}
        note_unused_keys(source, document, "utterances", "closedLists", "intents", "entities")
        return _with_lists(document["utterances"], lists, "canonicalForm", "list")
    if "projectFileVersion" in document:
        note_unused_keys(source, document["assets"], "utterances", "intents")
        return Export(document["assets"]["utterances"])
    return None


def read_snips(source: Source, document: Any) -> Export | None:
    """The data set of snips-nlu, or its benchmark's `{intent: [utterances]}`."""
    if not isinstance(document, dict):
        return None
    intents, lists = document, {}
    if _each_has(document.get("intents"), "utterances"):
        intents = {name: intent["utterances"] for name, intent in document["intents"].items()}
        entities = (document.get("entities") or {}).items()
        lists = {name: entity["data"] for name, entity in entities if entity.get("data")}
    if not all(isinstance(items, list) for items in intents.values()):
        return None
    if not any(map(_are_phrases, intents.values())):
        return None
    records = [_record(item, name) for name, items in intents.items() for item in items]
    return _with_lists(records, lists, "value", "synonyms")


def read_dialogflow(source: Source, document: Any) -> Export | None:
    """A file of an exported agent, or intents as the API gives them."""
    part = DIALOGFLOW_FILE.fullmatch(source.path.name)
    if part and part[2] == "entries":
        entity = _definition(source, source.path.with_name(f"{part[1]}.json"))
        if entity.get("isRegexp"):
            regexes = (Entry(entity["name"], e["value"].strip(), is_regex=True) for e in document)
            return Export([], entries=tuple(regexes))
        # With an @, an entry refers to other entities.
        words = [word for word in _words(document, "value", "synonyms") if "@" not in word]
        synonyms = _synonyms(entity["name"], document, "value", "synonyms")
        plain = tuple(entry for entry in synonyms if "@" not in entry.text + entry.canonical)
        return Export([], {entity["name"]: words}, plain)
    if part:
        intent = _definition(source, source.path.with_name(f"{part[1]}.json"))
        return Export(_phrases(intent | {"userSays": document}))
    if source.path.parent.name == "trainingPhrases":
        folder = source.path.parent.parent
        return Export(_phrases(_definition(source, folder / f"{folder.name}.json") | document))
    intents = document.get("intents", [document]) if isinstance(document, dict) else document
    if isinstance(intents, list) and any(map(_is_intent, intents)):
        return Export([record for intent in intents for record in _phrases(intent)])
    if _are_phrases(document):
        return Export([_record(item, item.get("intent")) for item in document])
    return None


def note_unused_keys(source: Source, document: dict[str, Any], *used: str) -> None:
    filled = (key for key, value in document.items() if value and isinstance(value, list | dict))
    source.note_unused("key", [key for key in filled if key not in used])


def _definition(source: Source, path: Path) -> dict[str, Any]:
    """Dialogflow keeps a name beside its examples, since a file's name cannot hold every one."""
    saved = load_document(Source(path, source.options)) if path.is_file() else {}
    return {"name": path.stem} | saved


def _is_intent(item: Any) -> bool:
    return isinstance(item, dict) and (
        _are_phrases(item.get("userSays")) or _are_phrases(item.get("trainingPhrases"), "parts")
    )


def _phrases(intent: dict[str, Any]) -> list[dict[str, Any]]:
    # The phrases of a fallback intent are examples of what no other intent should match.
    fallback = intent.get("fallbackIntent") or intent.get("isFallback")
    name = OUT_OF_SCOPE if fallback else intent.get("displayName") or intent["name"]
    phrases = intent.get("userSays") or intent.get("trainingPhrases") or ()
    return [_record(phrase, name) for phrase in phrases]


def _record(phrase: dict[str, Any], intent: str | None) -> dict[str, Any]:
    parts = phrase["parts"] if "parts" in phrase else phrase["data"]
    text, spans = from_pieces(Piece(part["text"], _slot(part)) for part in parts)
    return Record(phrase, {"text": text, "intent": intent, "entities": as_cell(text, spans)})


def _slot(part: dict[str, Any]) -> str | None:
    keys = ("slot_name", "alias", "parameterId", "entity", "meta", "entityType")
    names = [part[key] for key in keys if part.get(key)]
    return names[0].removeprefix("@") if names and "@sys.ignore" not in names else None


def _are_phrases(items: Any, key: str = "data") -> bool:
    first = items[0] if items and isinstance(items, list) else None
    parts = first.get(key) if isinstance(first, dict) else None
    return isinstance(parts, list) and any(
        isinstance(part, dict) and "text" in part and "label" not in part for part in parts
    )


def _each_has(items: Any, key: str) -> bool:
    values = items.values() if isinstance(items, dict) else ()
    return bool(values) and all(isinstance(item, dict) and key in item for item in values)


def _with_lists(records: list[Any], lists: dict[str, Any], value: str, synonyms: str) -> Export:
    """Each of `lists` has objects, with a value and its synonyms under these two keys."""
    lexicons = {name: _words(own, value, synonyms) for name, own in lists.items()}
    entries = (e for name, own in lists.items() for e in _synonyms(name, own, value, synonyms))
    return Export(records, lexicons, tuple(entries))


def _synonyms(name: str, entries: list[dict[str, Any]], value: str, synonyms: str) -> list[Entry]:
    pairs = ((word, entry[value]) for entry in entries for word in entry.get(synonyms) or ())
    return [Entry(name, word.strip(), cell_text(canonical).strip()) for word, canonical in pairs]


def _words(entries: Iterable[dict[str, Any]], value: str, synonyms: str) -> list[str]:
    words = (word for entry in entries for word in (entry[value], *(entry.get(synonyms) or ())))
    return list(dict.fromkeys(word.strip() for word in words))
