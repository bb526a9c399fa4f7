"""Formats with one example a line and no columns: plain text, fastText and TREC."""

import re
from collections.abc import Iterator

from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Row, Table

FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)")
TREC_LINE = re.compile(r"((ABBR|DESC|ENTY|HUM|LOC|NUM):[a-z]+)\s+(.*)")


def read_plain(source: Source) -> Table:
    return Table("plain lines", ["text"], ((number, [line]) for number, line in source.lines()))


def read_fasttext(source: Source) -> Table:
    return Table("fastText", ["text", "label"], _fasttext_rows(source))


def read_trec(source: Source) -> Table:
    return Table("TREC", ["text", "label", "fine"], _trec_rows(source))


def _fasttext_rows(source: Source) -> Iterator[Row]:
    for number, line in source.lines():
        # fastText's own scripts write "__label__1 , text".
        text = FASTTEXT_LABEL.sub("", line).strip().removeprefix(", ")
        labels = list(dict.fromkeys(label.rstrip(",") for label in FASTTEXT_LABEL.findall(line)))
        yield number, [text, labels if len(labels) > 1 else "".join(labels)]


def _trec_rows(source: Source) -> Iterator[Row]:
    for number, line in source.lines():
        match = TREC_LINE.match(line.strip())
        yield number, [match[3], match[2], match[1]] if match else [line, "", ""]
