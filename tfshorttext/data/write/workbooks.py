"""Predictions added to the user's own workbook, which keeps its sheets, titles and styles."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Protocol

from tfshorttext.data import limits
from tfshorttext.data.write.sinks import excel_value, save_workbook

# openpyxl writes these parts back as they were. It drops charts and pictures, for instance.
_PLAIN_PART = re.compile(
    r"\[Content_Types\]\.xml|(.*/)?_rels/.*|docProps/.*|.*/"
    r"|xl/(workbook|styles|sharedStrings|theme/theme\d+|worksheets/sheet\d+)\.xml"
)
# It also drops the saved values of formulas, and Excel's extensions.
_FRAGILE = re.compile(rb"<(\w+:)?(f|extLst)[ >/]")
_LARGEST = 32 * limits.MEGABYTE  # Unzipped. Editing holds every cell in memory.


class RowWriter(Protocol):
    def __call__(self, line: int, cells: list[Any]) -> None: ...


def obstacle(path: Path) -> str | None:
    """What the workbook has that would not survive editing."""
    if not zipfile.is_zipfile(path):
        return "a format that cannot be edited"
    with zipfile.ZipFile(path) as archive:
        if sum(item.file_size for item in archive.infolist()) > _LARGEST:
            return "more cells than can be edited in memory"
        sheets = (name for name in archive.namelist() if name.startswith("xl/worksheets/sheet"))
        if any(_FRAGILE.search(archive.read(name)) for name in sheets):
            return "formulas or rules"
        plain = all(map(_PLAIN_PART.fullmatch, archive.namelist()))
    return None if plain else "charts, pictures, comments or other objects"


@contextmanager
def adding_columns(path: Path, name: str, file: BinaryIO) -> Iterator[RowWriter]:
    """Write `path` to `file`, with more cells to the right of those in the sheet `name`."""
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), rich_text=True)
    sheet = book[name]
    first = sheet.max_column + 1

    def write(line: int, cells: list[Any]) -> None:
        for column, value in enumerate(map(excel_value, cells), first):
            cell = sheet.cell(line, column, value)
            if isinstance(value, str):
                cell.data_type = "s"

    yield write
    save_workbook(book, file)
