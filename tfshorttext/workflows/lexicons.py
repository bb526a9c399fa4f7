"""Teach an exported slot model new words, without training."""

import difflib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from tfshorttext.errors import UserError
from tfshorttext.export.manifest import Addition
from tfshorttext.export.revisions import revise
from tfshorttext.export.versions import (
    StrPath,
    find_version,
)
from tfshorttext.tasks.slots.stored import LISTS_FILE, lexicon_names, read_lists

_SURROGATE = re.compile("[\ud800-\udfff]")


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
        lists = read_lists(revision.source)
        added, count = {}, len(lexicon_names(version))
        for name, own in listed.items():
            number = _lexicon_number(version, name)
            added[name] = lists.add(number, own)
            # The second listing tells the graph that the user vouches for the word.
            lists.add(count + number, own)
        lists.write(revision.folder / LISTS_FILE)
        addition: Addition = {"from_version": revision.source.name, "added": added}
        revision.manifest.setdefault("additions", []).append(addition)
    return revision.folder


def _lexicon_number(version: Path, lexicon: str) -> int:
    names = lexicon_names(version)
    if not names:
        raise UserError(f"{version} was trained without lexicons. Train the default recipe.")
    if lexicon not in names:
        close = difflib.get_close_matches(lexicon, names, 3, 0.7)
        hint = f"Did you mean {' or '.join(close)}?" if close else f"It has: {', '.join(names)}."
        raise UserError(f"This model has no lexicon {lexicon!r}. {hint}")
    return names.index(lexicon)
