"""Token-tagged text: CoNLL columns, and folders of seq.in, seq.out and label."""

import re
from collections.abc import Iterator
from itertools import groupby, zip_longest
from statistics import mode

from tfshorttext.data import limits
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Row, Table
from tfshorttext.data.formats.tags import TAG, join_tokens

FOLDER_FILES = ("seq.in", "seq.out", "label")

_INTENT = re.compile(r"#\s*(?:intent|label)\s*[=:]\s*(\S.*)")


def is_conll(source: Source) -> bool:
    if source.path.suffix.lower() in (".conll", ".bio", ".bmes", ".bioes", ".iob"):
        return True
    lines = _token_lines(source)
    width = mode(map(len, lines or [[]]))
    # Lines that vary in width hold whole sentences with their tags: that is a table.
    tags = [
        fields[-1] for fields in lines if len(fields) in (1, width) and TAG.fullmatch(fields[-1])
    ]
    # Class labels may look like tags too, as "E-mail" does, but hardly in several positions.
    return len(tags) > 0.8 * len(lines) and len({tag[0] for tag in tags}) > 1


def read_conll(source: Source) -> Table:
    return Table("CoNLL", ["text", "label", "tokens", "slots"], _sentences(source))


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
    return Table("a seq.in folder", [*files, "tokens"], rows)


def _is_comment(line: str) -> bool:
    """`#` may be a token as well, and then its line ends in a tag."""
    is_token = bool(TAG.fullmatch(line.split()[-1]))
    return line.startswith("-DOCSTART-") or (line.startswith("#") and not is_token)


def _token_lines(source: Source) -> list[list[str]]:
    return [line.split() for line in source.head if line.strip() and not _is_comment(line)]


def _sentences(source: Source) -> Iterator[Row]:
    characters = all(len(token) == 1 for fields in _token_lines(source) for token in fields[:-1])
    for filled, block in groupby(source.lines(), key=lambda numbered: bool(numbered[1].strip())):
        first, label, tags = 0, "", []
        tokens: list[str] = []
        for number, line in block if filled else ():
            if _is_comment(line):
                label = match[1].strip() if (match := _INTENT.match(line)) else label
                continue
            *fields, tag = line.split()
            if not TAG.fullmatch(tag) or not (fields or line[0].isspace()):
                raise source.error("it must be a token and a tag such as O or B-city.", number)
            # Some files number their tokens in the first column.
            numbered = len(fields) > 1 and fields[0] == str(len(tokens) + 1)
            tokens.append(fields[numbered] if fields else " ")
            tags.append(tag)
            first = first or number
        if tokens:
            yield first, [join_tokens(tokens, characters), label, tokens, tags]


def _side_by_side(source: Source, files: list[Source]) -> Iterator[Row]:
    for number, lines in enumerate(zip_longest(*(file.lines() for file in files)), 1):
        cells = [numbered[1].strip() if numbered else "" for numbered in lines]
        if None in lines and any(cells):
            short = files[lines.index(None)].path.name
            raise source.error(f"{short} ends early. The files need one line an example.", number)
        tokens = cells[0].split()
        yield number, [join_tokens(tokens), *cells[1:], tokens]
