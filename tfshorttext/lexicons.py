"""Teach an exported slot model new words, without training."""

import difflib
import fcntl
import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from tfshorttext.errors import UserError
from tfshorttext.runtime import start_tensorflow
from tfshorttext.serving.manifest import damaged, read_manifest
from tfshorttext.serving.versions import (
    StrPath,
    find_version,
    publish,
    require_output_folder,
    staging,
)

# In `assets.extra/`: the lexicons' names, by number.
NAMES_FILE = "lexicons.json"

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
    folder = version.parent
    if not version.name.isdigit():
        raise UserError(f"{version} is not a numbered version. Move it to NAME/1, and give NAME.")
    require_output_folder(folder)
    try:
        # Two additions at once would each start from the same version, and one would be lost.
        with _locked(folder), staging(folder) as staged:
            _copy_with_words(find_version(model), staged, listed)
            return publish(staged, folder)
    except OSError as error:
        raise UserError(f"Cannot write a new version in {folder}: {error}") from error


def lexicon_names(model: StrPath) -> list[str]:
    """The lexicons that `add_words` takes: one for each slot, and those given at training."""
    version = find_version(model)
    task = read_manifest(version)["task"]
    if task != "slots":
        raise UserError(f"Only slot models have lexicons, but {version} is for {task}.")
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


def _copy_with_words(version: Path, staged: Path, words: Mapping[str, Sequence[str]]) -> None:
    start_tensorflow()
    from tfshorttext.serving.export import write_records
    from tfshorttext.text.lexicon import ASSET, WordLists
    from tfshorttext.text.preprocessor import Preprocessor, TextSettings

    manifest = read_manifest(version)
    settings = TextSettings(**{key: manifest["settings"][key] for key in _TOKENIZER_SETTINGS})
    lists = WordLists(Preprocessor(settings).tokenizer)
    try:
        lists.read(version / "assets" / ASSET)
    except (OSError, ValueError) as error:
        raise damaged(version, f"assets/{ASSET} is missing or unreadable") from error
    added = {name: lists.add(_lexicon_number(version, name), own) for name, own in words.items()}
    shutil.copytree(version, staged, copy_function=shutil.copyfile, dirs_exist_ok=True)
    lists.write(staged / "assets" / ASSET)
    addition = {"from_version": version.resolve().name, "added": added}
    manifest["additions"] = [*manifest.get("additions", []), addition]
    write_records(staged, staged.parent.name, manifest)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
