"""Teach an exported slot model new words, without training."""

import difflib
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from tfshorttext.errors import UserError
from tfshorttext.export.manifest import damaged, read_manifest, require_task
from tfshorttext.export.revisions import revise
from tfshorttext.export.versions import (
    StrPath,
    find_version,
)
from tfshorttext.runtime import start_tensorflow

if TYPE_CHECKING:
    from tfshorttext.text.lexicon import WordLists

# In `assets.extra/`: the lexicons' names, by number.
NAMES_FILE = "lexicons.json"

_LISTS_FILE = Path("assets", "lexicons.tsv")
_SURROGATE = re.compile("[\ud800-\udfff]")
_TOKENIZER_SETTINGS = ("max_length", "fold_case", "fold_width", "simplify", "drop_symbols")


def add_words(model: StrPath, lexicon: str, words: str | Iterable[str]) -> Path:
    """Write the next version of a slot model, with `words` in one lexicon, and return its folder.

    `model` is a model's folder, which stands for its newest version, or one version.
    """
    return extend_lexicons(model, {lexicon: words})


def extend_lexicons(model: StrPath, words: Mapping[str, str | Iterable[str]]) -> Path:
    """As `add_words`, for several lexicons in one new version."""
    version = find_version(model).resolve()
    listed = {name: [own] if isinstance(own, str) else list(own) for name, own in words.items()}
    for lexicon, own in listed.items():
        _lexicon_number(version, lexicon)
        if not own or not all(isinstance(w, str) and not _SURROGATE.search(w) for w in own):
            raise UserError(f"Give one or more words for {lexicon}, each a valid Unicode string.")
    with revise(model) as revision:
        lists = _read_lists(revision.source)
        added, count = {}, len(lexicon_names(version))
        for name, own in listed.items():
            number = _lexicon_number(version, name)
            added[name] = lists.add(number, own)
            # The second listing tells the graph that the user vouches for the word.
            lists.add(count + number, own)
        lists.write(revision.folder / _LISTS_FILE)
        addition = {"from_version": revision.source.name, "added": added}
        revision.manifest.setdefault("additions", []).append(addition)
    return revision.folder


def lexicon_words(model: StrPath) -> dict[str, list[str]]:
    """Each lexicon's entries."""
    names = lexicon_names(model)
    lists = _read_lists(find_version(model)) if names else None
    return {name: lists.words(number) for number, name in enumerate(names) if lists}


def lexicon_names(model: StrPath) -> list[str]:
    """The lexicons that `add_words` takes: one for each slot, and those given at training."""
    version, _ = require_task(model, "slots", "A lexicon")
    try:
        return json.loads((version / "assets.extra" / NAMES_FILE).read_text("utf-8"))
    except (OSError, ValueError) as error:
        raise damaged(version, f"{NAMES_FILE} is missing or unreadable") from error


def _lexicon_number(version: Path, lexicon: str) -> int:
    names = lexicon_names(version)
    if not names:
        raise UserError(f"{version} was trained without lexicons. Train the default recipe.")
    if lexicon not in names:
        close = difflib.get_close_matches(lexicon, names, 3, 0.7)
        hint = f"Did you mean {' or '.join(close)}?" if close else f"It has: {', '.join(names)}."
        raise UserError(f"This model has no lexicon {lexicon!r}. {hint}")
    return names.index(lexicon)


def _read_lists(version: Path) -> "WordLists":
    start_tensorflow()
    from tfshorttext.text.lexicon import WordLists
    from tfshorttext.text.preprocessor import Preprocessor, TextSettings

    saved = read_manifest(version)["settings"]
    settings = TextSettings(**{key: saved[key] for key in _TOKENIZER_SETTINGS})
    lists = WordLists(Preprocessor(settings).tokenizer)
    try:
        lists.read(version / _LISTS_FILE)
    except (OSError, ValueError) as error:
        raise damaged(version, f"{_LISTS_FILE} is missing or unreadable") from error
    return lists
