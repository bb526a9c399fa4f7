"""Teach an exported slot model new words, synonyms and regexes, without training."""

import difflib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from tfshorttext.data.read.entries import Syntax, parse_entry
from tfshorttext.errors import UserError
from tfshorttext.export.manifest import Addition
from tfshorttext.export.revisions import revise
from tfshorttext.export.versions import StrPath
from tfshorttext.tasks.slots.stored import lexicon_names, read_entries
from tfshorttext.workflows.succession import carry_over

_SURROGATE = re.compile("[\ud800-\udfff]")


def add_words(
    model: StrPath, lexicon: str, words: str | Iterable[str], syntax: Syntax = "auto"
) -> Path:
    """Write the next version of a slot model, with `words` in one lexicon, and return its folder.

    `model` is a model's folder, which stands for its newest version, or one version. The
    words that were added to the newest version are kept in either case.

    `帝都=北京` is a synonym with its canonical value, and `JD\\d{10}` is a regex. With the `syntax`
    "literal" every one is a word as it stands, and with "regex" every one is a regex.
    """
    return extend_lexicons(model, {lexicon: words}, syntax)


def extend_lexicons(
    model: StrPath, words: Mapping[str, str | Iterable[str]], syntax: Syntax = "auto"
) -> Path:
    """As `add_words`, for several lexicons in one new version."""
    listed = {name: [own] if isinstance(own, str) else list(own) for name, own in words.items()}
    for lexicon, own in listed.items():
        _require_lexicon(model, lexicon)
        if not own or not all(isinstance(w, str) and w and not _SURROGATE.search(w) for w in own):
            raise UserError(f"Give one or more words for {lexicon}, each a valid Unicode string.")
    given = [parse_entry(name, word, syntax) for name, own in listed.items() for word in own]
    with revise(model) as revision:
        # A retrain may have published another version, with other lexicons, since the check.
        for lexicon in listed:
            _require_lexicon(revision.source, lexicon)
        entries = read_entries(revision.source)
        if entries.only_words and (other := next((e for e in given if not e.is_word), None)):
            raise UserError(
                f"{revision.source} is a format 1 export, which takes only plain words, and "
                f"{other.text[:80]} is a {'regex' if other.is_regex else 'synonym'}. "
                "Train the model again, and then add it."
            )
        older = revision.live != revision.source
        if older and carry_over(revision.live, revision.folder, revision.manifest):
            entries = read_entries(revision.folder)
        added = dict(entries.add(given, vouched=True))
        entries.write(revision.folder)
        addition: Addition = {"from_version": revision.source.name, "added": added}
        revision.manifest.setdefault("additions", []).append(addition)
    return revision.folder


def _require_lexicon(model: StrPath, lexicon: str) -> None:
    names = lexicon_names(model)
    if not names:
        raise UserError(f"{model} was trained without lexicons. Train the default recipe.")
    if lexicon not in names:
        close = difflib.get_close_matches(lexicon, names, 3, 0.7)
        hint = f"Did you mean {' or '.join(close)}?" if close else f"It has: {', '.join(names)}."
        raise UserError(f"This model has no lexicon {lexicon!r}. {hint}")
