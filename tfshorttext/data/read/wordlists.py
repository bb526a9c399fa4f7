"""Lexicons, user dictionaries and thesauri."""

import os
from pathlib import Path

from tfshorttext.data import limits
from tfshorttext.data.formats.source import Source
from tfshorttext.data.options import ReadOptions


def read_words(path: str | os.PathLike[str], encoding: str | None = None) -> list[str]:
    """The file's lines that are not blank, stripped, in order."""
    source = Source(Path(path).expanduser(), ReadOptions(encoding=encoding))
    source.require_size(limits.FILE_BYTES, "Use a shorter list.")
    return [word for _, line in source.lines() if (word := line.strip())]
