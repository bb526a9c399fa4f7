"""CSV, TSV and their kin."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from tfshorttext.data import limits
from tfshorttext.data.formats.grid import TITLE_ROWS, from_grid, known_names
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Row, Table

# On a tie the earlier one wins, as the one less likely to be part of every text.
_FORMATS = {
    "_!_": "_!_ fields",
    "\t": "TSV",
    ";": "CSV with semicolons",
    "|": "CSV with bars",
    ",": "CSV",
    "，": "CSV with full-width commas",
}
_TOUTIAO = ["id", "code", "label", "text", "keywords"]
_SUFFIXES = {".csv": ",", ".tsv": "\t"}
_NEVER_IN_PROSE = ("_!_", "\t")
_FENCE = re.compile(r"```\w*\s*")
_NO_DELIMITER = "\0"


def find_delimiter(source: Source, one_text: bool) -> str | None:
    """The delimiter that gives a header or rows of one width; None for plain lines."""
    usual = _SUFFIXES.get(source.suffix)
    one_text = one_text and not source.options.columns
    if usual and _has_lone_header(source):
        return _NO_DELIMITER
    scores = {}
    for delimiter in _FORMATS:
        if not (rows := _sample(source, delimiter)):
            continue
        width, count = Counter(map(len, rows)).most_common(1)[0]
        share = count / len(rows) if width > 1 else 0
        header = max(known_names(source, row) * (len(row) > 1) for row in rows[:TITLE_ROWS])
        if one_text and not usual and delimiter not in _NEVER_IN_PROSE:
            fits = share > 0 and _is_plainly_a_header(source, rows[0])
        else:
            fits = (header > 1 and bool(share or usual)) or (share > 0.6 and delimiter != "，")
        if fits:
            scores[delimiter] = (header, share)
    one_column = _NO_DELIMITER if usual or source.options.header else None
    return max(scores, key=scores.__getitem__, default=one_column)


def read(source: Source, delimiter: str) -> Table:
    rows = _unfenced(source, _rows(source, source.lines(), delimiter))
    if delimiter == _NO_DELIMITER:
        return replace(from_grid(source, "one column", rows), whole_file=True)
    if _is_padded(source, delimiter):
        rows = ((n, [cells[0], *(c.removeprefix(" ") for c in cells[1:])]) for n, cells in rows)
    # An empty line is no row, where a row of empty cells is one.
    table = from_grid(source, _FORMATS[delimiter], (row for row in rows if row[1] != [""]))
    if delimiter == "_!_" and not table.has_header and len(table.columns) == len(_TOUTIAO):
        table.columns, table.fixed = _TOUTIAO, True
    table.whole_file, table.delimiter = len(delimiter) == 1, delimiter
    return table


def _unfenced(source: Source, rows: Iterator[Row]) -> Iterator[Row]:
    """A table that was copied from a chat or from Markdown keeps its code fence."""
    fenced = bool(source.head and _FENCE.fullmatch(source.head[0]))
    for line, cells in rows:
        if fenced and len(cells) == 1 and _FENCE.fullmatch(cells[0]):
            source.skip("a code fence", line)
        else:
            yield line, cells


def _is_padded(source: Source, delimiter: str) -> bool:
    """Whether a space follows every separator."""
    lines = [line.rstrip() for line in source.head if delimiter in line and '"' not in line]
    unpadded = re.compile(f"{re.escape(delimiter)}[^ ]")
    return bool(lines) and not any(map(unpadded.search, lines))


def _has_lone_header(source: Source) -> bool:
    first, second, *_ = [*filter(str.strip, source.head), "", ""]
    if any(delimiter in first for delimiter in _FORMATS) or not known_names(source, [first]):
        return False
    return all(known_names(source, second.split(delimiter)) < 2 for delimiter in _FORMATS)


def _is_plainly_a_header(source: Source, cells: list[str]) -> bool:
    """`order,text` is one; "question, how do I pay" and 问题，怎么还款 are messages."""
    identifiers = all(cell.isascii() and " " not in cell for cell in cells)
    return len(cells) > 1 and known_names(source, cells) >= (1 if identifiers else 2)


def _sample(source: Source, delimiter: str) -> list[list[str]]:
    rows = _rows(None, enumerate(source.head, 1), delimiter)
    return list(islice((cells for _, cells in rows if "".join(cells).strip()), 200))


def _rows(source: Source | None, lines: Iterable[tuple[int, str]], delimiter: str) -> Iterator[Row]:
    """Rows by the rules of CSV, except that a quote which breaks them is part of the text."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    lines = iter(lines)
    ahead: deque[tuple[int, str]] = deque()
    while current := (ahead.popleft() if ahead else next(lines, None)):
        number, line = current
        cells = line.split(delimiter)
        if len(delimiter) == 1 and '"' in line and any(c.lstrip(" ")[:1] == '"' for c in cells):
            quoted, more = _quoted_row(line, ahead, lines, delimiter)
            taken = [line, *(ahead.popleft()[1] for _ in range(more))]
            if source and quoted and more:
                _accept_line_breaks(source, taken, delimiter, len(quoted), number)
            if source and not quoted:
                _accept_stray_quote(source, cells, delimiter, number)
            cells = quoted or cells
        yield number, cells


def _quoted_row(
    line: str, ahead: deque[tuple[int, str]], lines: Iterator[tuple[int, str]], delimiter: str
) -> tuple[list[str] | None, int]:
    """The row that starts at `line`, and how many lines of `ahead` it takes too."""
    taken = [line]

    def feed() -> Iterator[str]:
        yield line + "\n"
        for i in range(limits.LINES_IN_A_ROW):
            if i == len(ahead):
                ahead.extend(islice(lines, 1))
            if i == len(ahead):
                return
            taken.append(ahead[i][1])
            yield taken[-1] + "\n"

    padded = f'{delimiter} "' in line and f'{delimiter}"' not in line
    try:
        cells = next(csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=padded))
    except csv.Error:
        return None, 0
    # Two stray quotes in a TSV would swallow the whole rows between them.
    tabs = {text.count("\t") for text in taken if text}
    if delimiter == "\t" and len(taken) > 1 and tabs == {len(cells) - 1}:
        return None, 0
    return cells, len(taken) - 1


def _accept_line_breaks(
    source: Source, lines: list[str], delimiter: str, width: int, line: int
) -> None:
    """Two stray quotes make valid CSV of the rows between them."""
    rows = [text.split(delimiter) for text in lines if text]
    # In prose, a space or the end of the line follows a comma.
    whole = all(len(cells) == width and all(c[:1].strip() for c in cells) for cells in rows)
    if width < 2 or len(rows) < 2 or not whole or "".join(lines).count('"') != 2:
        source.count("Kept quoted line breaks in {rows}", line)
    elif (
        delimiter == ","
        and not source.options.input_format
        and (len(rows) > 2 or re.search(r'\d"', lines[-1]))
    ):
        raise source.error(
            f'a quote (") opens here and closes on line {line + len(lines) - 1}, yet each of '
            "these lines looks like a row. If the quotes are stray, remove them. If the lines "
            "are one text, pass --input-format csv.",
            line,
        )
    else:
        source.count('Joined lines between quotes (") that may be stray in {rows}', line)


def _accept_stray_quote(source: Source, cells: list[str], delimiter: str, line: int) -> None:
    if delimiter != "\t" and any(len(cell) > 1 and cell[0] == cell[-1] == '"' for cell in cells):
        raise source.error('its quotes do not pair up. Inside quotes, write " as "".', line)
    source.count('Kept a stray " as text in {rows}', line)
