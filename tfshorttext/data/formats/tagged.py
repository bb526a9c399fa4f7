"""Token-tagged text: CoNLL columns, and folders of seq.in, seq.out and label."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest
from statistics import mode
from typing import NamedTuple

from tfshorttext.data import limits
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Row, Table
from tfshorttext.data.formats.tags import BAIDU_SEPARATOR, TAG, join_tokens

FOLDER_FILES = ("seq.in", "seq.out", "label")

_INTENT = re.compile(r"#\s*(?:intent|label)\s*[=:]\s*(\S.*)")


class _Columns(NamedTuple):
    """How a CoNLL file is laid out, told once from its first sentences."""

    intent_at: int | None  # Where a sentence's line with the bare intent stands, if it has one.
    tag_first: bool
    numbered: bool
    lines: list[list[str]]  # The fields of the first tokens, with the tag last.


def is_conll(source: Source) -> bool:
    if source.suffix in (".conll", ".bio", ".bmes", ".bioes", ".iob"):
        return True
    lines = _columns(source).lines
    width = mode(map(len, lines or [[]]))
    # Lines that vary in width hold whole sentences with their tags: that is a table.
    tags = [
        fields[-1] for fields in lines if len(fields) in (1, width) and TAG.fullmatch(fields[-1])
    ]
    # Class labels may look like tags too, as "E-mail" does, but hardly in several positions.
    return (
        len(tags) > 0.8 * len(lines)
        and len({tag[0] for tag in tags}) > 1
        and not any(BAIDU_SEPARATOR in tag for tag in tags)
    )


def read_conll(source: Source) -> Table:
    return Table("CoNLL", ["text", "label", "tokens", "slots"], _sentences(source), fixed=True)


def read_folder(source: Source) -> Table:
    folder = source.path if source.path.is_dir() else source.path.parent
    texts, tags, labels = (Source(folder / name, source.options) for name in FOLDER_FILES)
    if not texts.path.is_file() or not (tags.path.is_file() or labels.path.is_file()):
        raise source.error(
            "a folder must hold seq.in, with seq.out or label beside it. Name such a folder, "
            "or a file."
        )
    files = {"text": texts, "slots": tags, "label": labels}
    files = {column: file for column, file in files.items() if file.path.is_file()}
    for file in files.values():
        file.require_size(limits.FILE_BYTES, "Use a sample of its rows.")
    rows = _side_by_side(source, list(files.values()))
    return Table("a seq.in folder", [*files, "tokens"], rows, fixed=True)


def _is_comment(line: str) -> bool:
    """`#` may be a token as well, and then its line ends in a tag."""
    is_token = bool(TAG.fullmatch(line.split()[-1]))
    return line.startswith("-DOCSTART-") or (line.startswith("#") and not is_token)


def _blocks(lines: Iterable[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    groups = groupby(lines, key=lambda numbered: bool(numbered[1].strip()))
    return (list(block) for filled, block in groups if filled)


def _columns(source: Source) -> _Columns:
    fields = (
        [line.split() for _, line in block if not _is_comment(line)]
        for block in _blocks(enumerate(source.head))
    )
    blocks = list(filter(None, fields))
    intent_at = None
    for at in (0, -1):
        bare = sum(len(block) > 1 and _is_intent(block[at]) for block in blocks)
        intent_at = at if bare > max(1, len(blocks) / 2) else intent_at
    if intent_at is not None:
        blocks = [[line for line in block if not _is_intent(line)] for block in blocks]
    lines = [line for block in blocks for line in block]
    first, last = (sum(bool(TAG.fullmatch(line[at])) for line in lines) for at in (0, -1))
    # A token may be a number too, but then not every token is.
    numbered = any(
        all(len(f) > 2 and f[0] == str(i) for block in blocks for i, f in enumerate(block, base))
        for base in (0, 1)
    )
    tag_first = first > last
    return _Columns(intent_at, tag_first, numbered, [f[::-1] if tag_first else f for f in lines])


def _is_intent(fields: list[str]) -> bool:
    return not any(map(TAG.fullmatch, fields))


def _sentences(source: Source) -> Iterator[Row]:
    layout = _columns(source)
    characters = all(len(token) == 1 for fields in layout.lines for token in fields[:-1])
    if any(len(fields) > 2 + layout.numbered for fields in layout.lines):
        source.note("Left unused: the columns between each token and its tag.")
    for block in _blocks(source.lines()):
        intents = [match[1] for _, line in block if (match := _INTENT.match(line))]
        lines = [(number, line) for number, line in block if not _is_comment(line)]
        at = layout.intent_at
        if at is not None and lines and _is_intent(lines[at][1].split()):
            intents.append(lines.pop(at)[1])
        tokens, tags = [], []
        for number, line in lines:
            *fields, tag = line.split()[:: -1 if layout.tag_first else 1]
            if not TAG.fullmatch(tag) or not (fields or line[0].isspace()):
                raise source.error("it must be a token and a tag such as O or B-city.", number)
            tokens.append(fields[layout.numbered] if len(fields) > layout.numbered else " ")
            tags.append(tag)
        if tokens:
            label = intents[-1].strip() if intents else ""
            yield lines[0][0], [join_tokens(tokens, characters), label, tokens, tags]


def _side_by_side(source: Source, files: list[Source]) -> Iterator[Row]:
    for number, lines in enumerate(zip_longest(*(file.lines() for file in files)), 1):
        cells = [numbered[1].strip() if numbered else "" for numbered in lines]
        if None in lines and any(cells):
            short = files[lines.index(None)].path.name
            raise source.error(f"{short} ends early. The files need one line an example.", number)
        tokens = cells[0].split()
        yield number, [join_tokens(tokens), *cells[1:], tokens]
