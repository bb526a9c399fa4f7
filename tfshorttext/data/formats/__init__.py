"""Telling a file's format. Each module here reads one family of formats into a `Table`."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from tfshorttext.data import limits
from tfshorttext.data.formats import delimited, excel, frame, lines, rasa, records, tagged
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Table
from tfshorttext.data.options import Format, ReadOptions

if TYPE_CHECKING:
    import pandas

Data: TypeAlias = "str | os.PathLike[str] | pandas.DataFrame"

_READERS: dict[Format, Callable[[Source], Table]] = {
    "csv": lambda source: delimited.read(source, ","),
    "tsv": lambda source: delimited.read(source, "\t"),
    "lines": lines.read_plain,
    "excel": excel.read,
    "json": records.read_json,
    "jsonl": records.read_json_lines,
    "rasa": rasa.read,
    "fasttext": lines.read_fasttext,
    "trec": lines.read_trec,
    "conll": tagged.read_conll,
}
_JSON_START = re.compile(r'\s*(\{\s*"[^"]*"\s*:|\[\s*(\{\s*"|\[?\s*"[^"]*"\s*[,\]]))')


def open_source(data: Data, options: ReadOptions) -> Source:
    if isinstance(data, str | os.PathLike):
        return Source(Path(data).expanduser(), options)
    return Source(Path(), options, "DataFrame")


def read_table(source: Source, data: Data, fields: tuple[str, ...] = ()) -> Table:
    """`fields` are the inputs that `predict` wants. It streams, so the file may be of any size,
    and where it wants one text, a comma is likely part of that text."""
    one_text = len(fields) == 1
    if not isinstance(data, str | os.PathLike):
        return frame.read(source, data)
    if source.path.is_dir() or (source.path.name in tagged.FOLDER_FILES and not one_text):
        return tagged.read_folder(source)
    format = source.options.input_format or _format(source)
    if not fields:
        source.require_size(limits.FILE_BYTES, "Use a sample of its rows.")
        if format not in ("excel", "json", "conll"):
            source.require_few_lines()
    if format:
        table = _READERS[format](source)
    elif delimiter := delimited.find_delimiter(source, one_text):
        table = delimited.read(source, delimiter)
    else:
        table = lines.read_plain(source)
    if format != "excel":
        table.format += f" in {source.encoding}"
    return table


def _format(source: Source) -> Format | None:
    suffix = source.path.suffix.lower()
    if excel.is_workbook(source):
        return "excel"
    if suffix in (".yml", ".yaml"):
        return "rasa"
    head = [line for line in source.head if line.strip()]
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match("\n".join(head[:5])):
        return "jsonl" if records.is_json_lines(source) else "json"
    if _most(head, lines.FASTTEXT_LABEL.search) and suffix != ".csv":
        return "fasttext"
    if _most(head, lines.TREC_LINE.match):
        return "trec"
    return "conll" if tagged.is_conll(source) else None


def _most(head: list[str], test: Callable[[str], object]) -> bool:
    return sum(bool(test(line)) for line in head) > len(head) / 2
