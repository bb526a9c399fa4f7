"""The slots and lexicons inside an exported slot model."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tfshorttext.export.manifest import damaged, read_manifest, require_task
from tfshorttext.export.versions import StrPath, find_version
from tfshorttext.runtime import start_tensorflow
from tfshorttext.text.settings import TextSettings

if TYPE_CHECKING:
    from tfshorttext.text.lexicon import WordLists

log = logging.getLogger("tfshorttext")

# In `assets.extra/`: the lexicons' names, by number.
NAMES_FILE = "lexicons.json"
LISTS_FILE = Path("assets", "lexicons.tsv")

_TOKENIZER_SETTINGS = ("max_length", "fold_case", "fold_width", "simplify", "drop_symbols")
_SHOWN_WORDS = 5


def slot_names(version: Path) -> list[str]:
    """From the tags of the Keras graph's CRF, which every format has."""
    try:
        graph = json.loads((version / "assets.extra" / "network.keras.json").read_text("utf-8"))
        (crf,) = (layer for layer in graph["config"]["layers"] if layer["class_name"] == "CRF")
        return [tag[2:] for tag in crf["config"]["tags"] if tag.startswith("B-")]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(version, "its Keras graph is missing or names no slots") from error


def lexicon_words(model: StrPath) -> dict[str, list[str]]:
    """Each lexicon's entries."""
    names = lexicon_names(model)
    lists = read_lists(find_version(model)) if names else None
    return {name: lists.words(number) for number, name in enumerate(names) if lists}


def lexicon_names(model: StrPath) -> list[str]:
    """The lexicons that `add_words` takes: one for each slot, and those given at training."""
    version, _ = require_task(model, "slots", "A lexicon")
    try:
        return json.loads((version / "assets.extra" / NAMES_FILE).read_text("utf-8"))
    except (OSError, ValueError) as error:
        raise damaged(version, f"{NAMES_FILE} is missing or unreadable") from error


def read_lists(version: Path) -> "WordLists":
    start_tensorflow()
    from tfshorttext.text.lexicon import WordLists
    from tfshorttext.text.preprocessor import Preprocessor

    saved = read_manifest(version)["settings"]
    settings = TextSettings(**{key: saved[key] for key in _TOKENIZER_SETTINGS if key in saved})
    lists = WordLists(Preprocessor(settings).tokenizer)
    try:
        lists.read(version / LISTS_FILE)
    except (OSError, ValueError) as error:
        raise damaged(version, f"{LISTS_FILE} is missing or unreadable") from error
    return lists


def vouch_for(lists: "WordLists", names: list[str], name: str, words: Sequence[str]) -> int:
    """Add a user's words to one of the lexicons `names`, and return how many it did not have."""
    added = lists.add(names.index(name), words)
    lists.add(_vouched(names, name), words)
    return added


def added_words(version: Path) -> dict[str, list[str]]:
    """The words that `add_words` put in each lexicon, in this version or an earlier one."""
    if not read_manifest(version).get("additions"):
        return {}
    names, lists = lexicon_names(version), read_lists(version)
    return {name: words for name in names if (words := lists.words(_vouched(names, name)))}


def carry_words(source: Path, draft: Path) -> dict[str, int]:
    """Add the words that were added to `source` to `draft` too, and count them by lexicon."""
    added = added_words(source)
    names = lexicon_names(draft) if added and read_manifest(draft)["task"] == "slots" else []
    lists = read_lists(draft) if names else None
    carried = {}
    for name, words in added.items():
        if lists is None or name not in names:
            _warn_of_loss(words, name, source, "the new version has no lexicon of that name")
            continue
        keys, vouched = dict(zip(words, lists.keys(words), strict=True)), _vouched(names, name)
        if unfit := [word for word in words if not keys[word]]:
            _warn_of_loss(unfit, name, source, "the new text settings cannot read them whole")
        if new := [w for w, key in keys.items() if key and vouched not in lists.numbers(key)]:
            vouch_for(lists, names, name, new)
            carried[name] = len(new)
    if lists and carried:
        lists.write(draft / LISTS_FILE)
        counts = ", ".join(f"{count:,} in {name}" for name, count in carried.items())
        log.info(f"Carried forward the words that were added to {source}: {counts}.")
    return carried


def _vouched(names: list[str], name: str) -> int:
    """A word's second listing, under this number, tells the graph that a user vouches for it."""
    return len(names) + names.index(name)


def _warn_of_loss(words: list[str], name: str, source: Path, cause: str) -> None:
    shown = ", ".join(words[:_SHOWN_WORDS]) + ", ..." * (len(words) > _SHOWN_WORDS)
    log.warning(
        f"Not carried forward, because {cause}: {len(words):,} of the words added to {name} "
        f"({shown}). They are still in {source / LISTS_FILE}."
    )
