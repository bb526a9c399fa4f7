"""Lexicons, user dictionaries and thesauri."""

import logging
import os
import re
from pathlib import Path
from typing import NamedTuple

from tfshorttext.data import limits
from tfshorttext.data.formats.source import Source, counted
from tfshorttext.data.formats.tags import is_wide
from tfshorttext.data.options import ReadOptions

log = logging.getLogger("tfshorttext")

StrPath = str | os.PathLike[str]

_PART_OF_SPEECH = re.compile(
    r"[a-z]|[abdmnrtvz]g|a[dn]|df|eng|mq|n(rfg|rt|[rstwxz])|r[rz]|u[dgjlvz]|v[dinq]"
)
_COUNT, _TAG = re.compile(r"[0-9]{1,15}"), re.compile(r"[A-Za-z_]+")
_MOST = 0.8


class _Entry(NamedTuple):
    """A line as jieba's format would have it. `tabbed` means that a tab ends the word."""

    word: str
    frequency: str = ""
    tag: str = ""
    tabbed: bool = False

    @property
    def is_chinese(self) -> bool:
        return any(map(is_wide, self.word))


def read_lines(path: StrPath, encoding: str | None = None) -> list[str]:
    """The file's lines that are not blank, stripped, in order."""
    source = Source(Path(path).expanduser(), ReadOptions(encoding=encoding))
    source.require_size(limits.FILE_BYTES, "Use a shorter list.")
    return [text for _, line in source.lines() if (text := line.strip())]


def read_words(path: StrPath, encoding: str | None = None) -> list[str]:
    """One word or phrase a line, without the counts and tags of a list in jieba's format."""
    lines = read_lines(path, encoding)
    words = [entry.word for entry in _entries(lines)]
    if cut := [(line, word) for line, word in zip(lines, words, strict=True) if line != word]:
        message = "%s is in jieba's format: left out the count or tag on %s, so %r is %r."
        log.info(message, path, counted(len(cut), "line"), *cut[0])
    return words


def read_dictionary(path: StrPath, encoding: str | None = None) -> list[str]:
    """A user dictionary's entries, each as `word` or `word count`."""
    entries = _entries(read_lines(path, encoding), is_dictionary=True)
    return [f"{entry.word} {entry.frequency}".strip() for entry in entries]


def _parsed(line: str) -> _Entry:
    """A word, then a count, a tag, or both in either order."""
    word, tab, rest = line.partition("\t")
    for parts in ([word, *rest.split()],) if tab else (line.rsplit(None, n) for n in (2, 1)):
        counts, tags = (list(filter(kind.fullmatch, parts[1:])) for kind in (_COUNT, _TAG))
        if len(counts) > 1 or len(tags) > 1 or len(counts + tags) != len(parts) - 1:
            continue
        # In "new york 100", york is no tag.
        if tab or len(parts) < 3 or tags[0] == parts[2] or _PART_OF_SPEECH.fullmatch(tags[0]):
            return _Entry(parts[0].strip(), "".join(counts), "".join(tags), bool(tab))
    return _Entry(line)


def _entries(lines: list[str], is_dictionary: bool = False) -> list[_Entry]:
    """`小米 14` may be a name or a word with its count, so the file as a whole decides."""
    entries = list(map(_parsed, lines))
    chinese = [entry for entry in entries if entry.is_chinese]
    jieba = is_dictionary or _is_jieba(entries)
    counts_only = len(chinese) > len(entries) / 2 and all(
        e.frequency and not e.tag for e in entries
    )

    def is_annotated(entry: _Entry) -> bool:
        if entry.tabbed or not jieba:
            return entry.tabbed
        # `terminal 2`, `vitamin c` and `new york` are whole entries.
        return entry.is_chinese or counts_only or _is_full(entry)

    return [e if is_annotated(e) else _Entry(line) for e, line in zip(entries, lines, strict=True)]


def _is_full(entry: _Entry) -> bool:
    return bool(entry.frequency and _PART_OF_SPEECH.fullmatch(entry.tag))


def _is_jieba(entries: list[_Entry]) -> bool:
    if any(e.is_chinese and (_is_full(e) or e.tag in ("nr", "ns", "nt", "nz")) for e in entries):
        return True
    chinese = [entry for entry in entries if entry.is_chinese]
    if not chinese:
        return sum(map(_is_full, entries)) >= _MOST * len(entries)
    annotated = [e for e in chinese if e.frequency or _PART_OF_SPEECH.fullmatch(e.tag)]
    return len(annotated) >= _MOST * len(chinese) and len(annotated) > len(entries) / 2
