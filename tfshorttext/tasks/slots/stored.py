"""The lexicons inside an exported slot model."""

import json
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from tfshorttext.export.manifest import damaged, read_manifest, require_task
from tfshorttext.export.versions import StrPath, find_version
from tfshorttext.runtime import start_tensorflow
from tfshorttext.text.settings import TextSettings

if TYPE_CHECKING:
    from tfshorttext.text.lexicon import WordLists

# In `assets.extra/`: the lexicons' names, by number.
NAMES_FILE = "lexicons.json"
LISTS_FILE = Path("assets", "lexicons.tsv")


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
    settings = TextSettings(
        **{f.name: saved[f.name] for f in fields(TextSettings) if f.name in saved}
    )
    lists = WordLists(Preprocessor(settings).tokenizer)
    try:
        lists.read(version / LISTS_FILE)
    except (OSError, ValueError) as error:
        raise damaged(version, f"{LISTS_FILE} is missing or unreadable") from error
    return lists
