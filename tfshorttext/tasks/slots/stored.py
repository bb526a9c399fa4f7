"""The slots and lexicons inside an exported slot model."""

import json
import logging
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING

from tfshorttext.data.examples import Entry
from tfshorttext.export.manifest import damaged, read_manifest, require_task
from tfshorttext.export.versions import StrPath, find_version
from tfshorttext.runtime import start_tensorflow
from tfshorttext.tasks.slots.kinds import untagged
from tfshorttext.text.settings import TextSettings

if TYPE_CHECKING:
    from tfshorttext.tasks.slots.entries import Entries

log = logging.getLogger("tfshorttext")

# In `assets.extra/`: the lexicons' names, by number.
NAMES_FILE = "lexicons.json"

_TOKENIZER_SETTINGS = ("max_length", "fold_case", "fold_width", "simplify", "drop_symbols")
_SHOWN_WORDS = 5


def slot_names(version: Path) -> list[str]:
    """From the tags of the Keras graph's CRF, which every format has."""
    try:
        graph = json.loads((version / "assets.extra" / "network.keras.json").read_text("utf-8"))
        (crf,) = (layer for layer in graph["config"]["layers"] if layer["class_name"] == "CRF")
        return untagged(tag[2:] for tag in crf["config"]["tags"] if tag.startswith("B-"))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(version, "its Keras graph is missing or names no slots") from error


def lexicon_words(model: StrPath) -> dict[str, list[str]]:
    """Each lexicon's words."""
    entries = read_entries(find_version(model))
    return {name: entries.words.words(number) for number, name in enumerate(entries.names)}


def lexicon_names(model: StrPath) -> list[str]:
    """The lexicons that `add_words` takes: one for each slot, and those given at training."""
    version, _ = require_task(model, "slots", "A lexicon")
    try:
        return json.loads((version / "assets.extra" / NAMES_FILE).read_text("utf-8"))
    except (OSError, ValueError) as error:
        raise damaged(version, f"{NAMES_FILE} is missing or unreadable") from error


def read_entries(version: Path) -> "Entries":
    start_tensorflow()
    from tfshorttext.tasks.slots.entries import Entries
    from tfshorttext.text.preprocessor import Preprocessor

    saved = read_manifest(version)["settings"]
    settings = TextSettings(**{key: saved[key] for key in _TOKENIZER_SETTINGS if key in saved})
    entries = Entries(lexicon_names(version), Preprocessor(settings).tokenizer)
    entries.read(version)
    return entries


def added_entries(version: Path) -> dict[str, list[Entry]]:
    """What `add_words` put in each lexicon, in this version or an earlier one."""
    added = defaultdict(list)
    if read_manifest(version).get("additions"):
        for entry in read_entries(version).listed(vouched=True):
            added[entry.lexicon].append(entry)
    return added


def added_words(version: Path) -> dict[str, list[str]]:
    """The words and regexes of `added_entries`."""
    return {name: _texts(own) for name, own in added_entries(version).items()}


def carry_words(source: Path, draft: Path) -> dict[str, int]:
    """Add what was added to `source` to `draft` too, and count it by lexicon."""
    added = added_entries(source)
    entries = read_entries(draft) if added and read_manifest(draft)["task"] == "slots" else None
    present = set(entries.listed(vouched=True)) if entries else set()
    carried = {}
    for name, own in added.items():
        if entries is None or name not in entries.names:
            _warn_of_loss(own, source, "the new version has no lexicon of that name")
        elif new := [entry for entry in _fitting(own, entries, source) if entry not in present]:
            entries.add(new, vouched=True)
            carried[name] = len(_texts(new))
    if entries and carried:
        entries.write(draft)
        counts = ", ".join(f"{count:,} in {name}" for name, count in carried.items())
        log.info(f"Carried forward the words that were added to {source}: {counts}.")
    return carried


def _fitting(added: list[Entry], entries: "Entries", source: Path) -> list[Entry]:
    """Those of `added` that `entries` can hold, with a warning for the rest."""
    if entries.only_words:
        _warn_of_loss([e for e in added if not e.is_word], source, "format 1 takes only words")
        added = [entry for entry in added if entry.is_word]
    keys = entries.words.keys([entry.text for entry in added])
    fits = {entry: bool(key) or entry.is_regex for entry, key in zip(added, keys, strict=True)}
    unfit = [entry for entry in added if not fits[entry]]
    _warn_of_loss(unfit, source, "the new text settings cannot read them whole")
    return [entry for entry in added if fits[entry]]


def _texts(entries: list[Entry]) -> list[str]:
    return list(dict.fromkeys(entry.text for entry in entries))


def _warn_of_loss(entries: list[Entry], source: Path, cause: str) -> None:
    if words := _texts(entries):
        shown = ", ".join(words[:_SHOWN_WORDS]) + ", ..." * (len(words) > _SHOWN_WORDS)
        log.warning(
            f"Not carried forward, because {cause}: {len(words):,} of the words added to "
            f"{entries[0].lexicon} ({shown}). They are still in {source / 'assets'}."
        )
