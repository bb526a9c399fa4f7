"""Rows written as CSV, TSV, Excel or JSON. In a spreadsheet, a text never becomes a formula."""

import codecs
import csv
import datetime
import json
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, BinaryIO

from tfshorttext.data import limits
from tfshorttext.data.formats.table import cell_text
from tfshorttext.errors import UserError

Sink = Callable[[list[str], list[Any]], None]  # Takes the header and one row.

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CELL_CHARACTERS = 32_767


def inert(text: str) -> str:
    """A text for a CSV cell: an apostrophe goes before what a spreadsheet would evaluate."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


@contextmanager
def delimited(delimiter: str, encoding: str, file: BinaryIO) -> Iterator[Sink]:
    writer = csv.writer(codecs.getwriter(encoding)(file, "replace"), delimiter=delimiter)
    yield _under_a_header(lambda cells: writer.writerow(inert(cell_text(cell)) for cell in cells))


@contextmanager
def _excel(file: BinaryIO) -> Iterator[Sink]:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("predictions")
    rows = iter(range(limits.SHEET_ROWS))

    def cell(value: Any) -> Any:
        if not isinstance(value := excel_value(value), str):
            return value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"
        return cell

    def append(cells: list[Any]) -> None:
        if next(rows, None) is None:
            raise UserError(f"An Excel sheet holds {limits.SHEET_ROWS:,} rows. Write a .csv.")
        sheet.append([cell(value) for value in cells])

    try:
        yield _under_a_header(append)
    finally:
        sheet.close()
    save_workbook(book, file)


def save_workbook(book: Any, file: BinaryIO) -> None:
    """`book.save` would leave its archive open on a full disk, to complain when it is freed."""
    from openpyxl.writer.excel import ExcelWriter

    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        ExcelWriter(book, archive).write_data()


def excel_value(value: Any) -> Any:
    """A value that Excel can hold as it is, or else its text."""
    if _is_native(value):
        return value
    text = _NOT_XML.sub("\ufffd", cell_text(value))
    if len(text) > _CELL_CHARACTERS:
        raise UserError(f"An Excel cell holds {_CELL_CHARACTERS:,} characters. Write a .csv.")
    return text


def _is_native(value: Any) -> bool:
    """Whether Excel can hold a value as it is. It would round an 18-digit order number."""
    if isinstance(value, int | float):
        return abs(value) < 1e15
    dated = isinstance(value, datetime.date | datetime.time | datetime.timedelta)
    return value is None or (dated and getattr(value, "tzinfo", None) is None)


def _under_a_header(append: Callable[[list[Any]], object]) -> Sink:
    started = False

    def write(header: list[str], cells: list[Any]) -> None:
        nonlocal started
        if not started:
            append(header)
            started = True
        append(cells)

    return write


@contextmanager
def _json(opening: bytes, between: bytes, closing: bytes, file: BinaryIO) -> Iterator[Sink]:
    separator = b""

    def write(header: list[str], cells: list[Any]) -> None:
        nonlocal separator
        row = json.dumps(dict(zip(header, cells, strict=True)), ensure_ascii=False, default=str)
        file.write(separator + row.encode(errors="replace") + b"\n")
        separator = between

    file.write(opening)
    yield write
    file.write(closing)


SINKS: dict[str, Callable[[BinaryIO], AbstractContextManager[Sink]]] = {
    # Without the byte-order mark, Excel shows Chinese as mojibake.
    ".csv": partial(delimited, ",", "utf-8-sig"),
    ".tsv": partial(delimited, "\t", "utf-8"),
    ".xlsx": _excel,
    ".jsonl": partial(_json, b"", b"", b""),
    ".json": partial(_json, b"[\n", b",", b"]\n"),
}
