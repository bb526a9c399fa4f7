"""Formats with one example a line and no separator but spaces: plain text, fastText and TREC."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from tfshorttext.data.formats.grid import from_grid
from tfshorttext.data.formats.marks import from_word_tags
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Row, Table
from tfshorttext.data.formats.tags import is_wide

FASTTEXT_LABEL = re.compile(r"__label__(\S+?)[,，;|]?(?=__label__|\s|$)")
TREC_LINE = re.compile(r"((ABBR|DESC|ENTY|HUM|LOC|NUM):[a-z]+)\s+(.*)")


def read_plain(source: Source) -> Table:
    return Table("plain lines", ["text"], ((number, [line]) for number, line in source.lines()))


def is_word_tags(line: str) -> bool:
    return " " in line.strip() and "\t" not in line and from_word_tags(line) is not None


def space_splitter(source: Source) -> Callable[[str], list[str]] | None:
    """How to part a line at a space, if the word at one end of the lines repeats as labels do."""
    lines = [words for line in source.head if (words := line.split())]
    rows = [words for words in lines if len(words) > 1]
    if len(rows) <= 0.8 * len(lines):
        return None
    # English questions start alike, so there a label in front must be a number.
    chinese = sum(any(map(is_wide, "".join(words))) for words in rows) > len(rows) / 2
    firsts, lasts = ([words[at] for words in rows] for at in (0, -1))
    first = _are_labels(firsts) and (chinese or all(map(str.isdigit, firsts)))
    last = _are_labels(lasts)
    if chinese and (first or last) and {len(words) for words in rows} in ({2}, {3}):
        return str.split
    if first == last:
        return None
    return (lambda line: line.split(None, 1)) if first else (lambda line: line.rsplit(None, 1))


def read_spaced(source: Source, split: Callable[[str], list[str]]) -> Table:
    rows = ((number, split(line.strip())) for number, line in source.lines() if line.strip())
    return from_grid(source, "fields parted by spaces", rows)


def _are_labels(words: list[str]) -> bool:
    counts = Counter(words)
    repeated = [word for word, count in counts.items() if count > 1]
    return (
        len(repeated) > 1
        and sum(counts[word] for word in repeated) >= 0.85 * len(words)
        and all(word[-1].isalnum() for word in repeated)
    )


def read_fasttext(source: Source) -> Table:
    return Table("fastText", ["text", "label"], _fasttext_rows(source), fixed=True)


def read_trec(source: Source) -> Table:
    return Table("TREC", ["text", "label", "fine"], _trec_rows(source), fixed=True)


def _fasttext_rows(source: Source) -> Iterator[Row]:
    for number, line in source.lines():
        # fastText's own scripts write "__label__1 , text".
        text = FASTTEXT_LABEL.sub("", line).strip().removeprefix(", ")
        labels = list(dict.fromkeys(FASTTEXT_LABEL.findall(line)))
        yield number, [text, labels if len(labels) > 1 else "".join(labels)]


def _trec_rows(source: Source) -> Iterator[Row]:
    for number, line in source.lines():
        match = TREC_LINE.match(line.strip())
        yield number, [match[3], match[2], match[1]] if match else [line, "", ""]
