"""Telling a file's format. Each module here reads one family of formats into a `Table`."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from tfshorttext.data import limits
from tfshorttext.data.formats import (
    delimited,
    excel,
    folders,
    frame,
    lines,
    parquet,
    rasa,
    rasa_markdown,
    records,
    tagged,
)
from tfshorttext.data.formats.source import FRAME, Source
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
    "rasa": lambda source: (rasa_markdown if _is_markdown(source) else rasa).read(source),
    "fasttext": lines.read_fasttext,
    "trec": lines.read_trec,
    "conll": tagged.read_conll,
    "parquet": parquet.read,
}
_BINARY = ("excel", "parquet")
_MARKUP_START = re.compile(r"\s*<(!doctype html|html|head|meta |\?xml|table[^<>]*>\s*<t)", re.I)
_WEB_PAGE = ("<", "MIME-Version")
_JSON_START = re.compile(r'\s*(\{\s*"[^"]*"\s*:|\[\s*(\{\s*"|\[?\s*"[^"]*"\s*[,\]]))')


def open_source(data: Data, options: ReadOptions) -> Source:
    if isinstance(data, str | os.PathLike):
        return Source(Path(data).expanduser(), options)
    return Source(Path(), options, FRAME)


def read_table(source: Source, data: Data, fields: tuple[str, ...] = ()) -> Table:
    """`fields` are the inputs that `predict` wants. It streams, so the file may be of any size,
    and where it wants one text, a comma is likely part of that text."""
    one_text = len(fields) == 1
    if not isinstance(data, str | os.PathLike):
        return frame.read(source, data)
    if source.is_folder and (files := folders.class_files(source, _is_plain)):
        return folders.read_classes(source, files)
    if source.is_folder or (source.path.name in tagged.FOLDER_FILES and not one_text):
        return tagged.read_folder(source)
    format = source.options.input_format or _format(source)
    if not fields:
        source.require_size(limits.FILE_BYTES, "Use a sample of its rows.")
        if format not in (*_BINARY, "json", "conll"):
            source.require_few_lines()
    if format:
        table = _READERS[format](source)
    elif delimiter := delimited.find_delimiter(source, one_text):
        table = delimited.read(source, delimiter)
    elif not fields and (split := lines.space_splitter(source)):
        table = lines.read_spaced(source, split)
    else:
        table = lines.read_plain(source)
    if format not in _BINARY:
        table.format += f" in {source.encoding}"
    return table


def is_one_table(folder: Source) -> bool:
    """Whether a folder's files make one table together, rather than one each."""
    return (folder.path / "seq.in").is_file() or bool(folders.class_files(folder, _is_plain))


def _format(source: Source) -> Format | None:
    suffix = source.suffix
    if excel.is_workbook(source):
        return "excel"
    if source.signature == parquet.SIGNATURE:
        return "parquet"
    if suffix in (".yml", ".yaml") or _is_markdown(source):
        return "rasa"
    head = [line for line in source.head if line.strip()]
    start = "\n".join(head[:5])
    if _MARKUP_START.match(start) or (suffix == ".xls" and start.lstrip().startswith(_WEB_PAGE)):
        raise source.error(
            "it is an HTML or XML page, whatever its name says. Open it in Excel, and save it "
            "as .xlsx or CSV."
        )
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(start):
        return "jsonl" if records.is_json_lines(source) else "json"
    if _most(head, lines.FASTTEXT_LABEL.search) and suffix != ".csv":
        return "fasttext"
    if _most(head, lines.TREC_LINE.match):
        return "trec"
    if _most(head, lines.is_word_tags):
        return "lines"
    return "conll" if tagged.is_conll(source) else None


def _is_markdown(source: Source) -> bool:
    headings = (line for line in source.head if line.startswith("##"))
    yaml = source.suffix in (".yml", ".yaml")
    return not yaml and bool(rasa_markdown.HEADING.match(next(headings, "")))


def _is_plain(source: Source) -> bool:
    """Whether a file is one text a line, with no labels of its own."""
    delimiter = delimited.find_delimiter(source, one_text=True)
    return not (_format(source) or delimiter)


def _most(head: list[str], test: Callable[[str], object]) -> bool:
    return sum(bool(test(line)) for line in head) > len(head) / 2
