"""Excel workbooks, .xlsx and .xls."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from tfshorttext.data import limits
from tfshorttext.data.formats.grid import TITLE_ROWS, from_grid, known_names
from tfshorttext.data.formats.sheet_xml import Merges, scan
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Row, Table, is_blank
from tfshorttext.errors import UserError


class _Sheet(NamedTuple):
    rows: Callable[[], Iterator[Row]]
    visible: bool


Sheets = dict[str, _Sheet]

_XLSX, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(source: Source) -> bool:
    return source.signature in (_XLSX, _XLS)


def read(source: Source) -> Table:
    source.require_size(limits.WORKBOOK_BYTES, "Save it as CSV.")
    try:
        with warnings.catch_warnings(action="ignore"):  # They are all about styles.
            sheets = _xls_sheets(source) if source.signature == _XLS else _xlsx_sheets(source)
    except UserError:
        raise
    except Exception as error:  # The parsers have no common class for a damaged file.
        raise _damaged(source) from error
    name = _choose(source, sheets)
    rows = _guarded(source, sheets[name].rows)
    table = from_grid(source, f"Excel sheet {name!r}", rows, ragged=True)
    table.sheet = name
    return table


def _damaged(source: Source) -> UserError:
    return source.error(
        "it is damaged, has a password, or is not an Excel workbook. Save it again as .xlsx or CSV."
    )


def _choose(source: Source, sheets: Sheets) -> str:
    wanted = source.options.sheet
    if wanted in sheets:
        return str(wanted)
    tops = {
        name: [cells for _, cells in islice(_guarded(source, sheet.rows), TITLE_ROWS)]
        for name, sheet in sheets.items()
    }
    filled = [name for name, top in tops.items() if not all(map(is_blank, top))]
    shown = [name for name in filled if sheets[name].visible] or filled
    headed = [name for name in shown if any(known_names(source, row) > 1 for row in tops[name])]
    candidates = headed or shown or list(sheets)[:1]
    if wanted is not None or len(candidates) != 1:
        raise source.error(f"pass --sheet with one of its sheets: {', '.join(map(repr, sheets))}.")
    unused = [name for name in filled if name != candidates[0]]
    source.note_unused("sheet", unused, "To read one, pass --sheet.")
    return candidates[0]


def _guarded(source: Source, rows: Callable[[], Iterator[Row]]) -> Iterator[Row]:
    """Rows within the limits, less the blank ones that formatting leaves at the end."""
    cells_read, last = 0, 0
    try:
        for line, cells in rows():
            cells_read += len(cells)
            if cells_read > limits.WORKBOOK_CELLS or line > limits.SHEET_ROWS:
                raise source.error(
                    f"it is over the limit of {limits.WORKBOOK_CELLS:,} cells or "
                    f"{limits.SHEET_ROWS:,} rows. Save it as CSV."
                )
            if not is_blank(cells):
                yield from ((blank, []) for blank in range(last + 1, line) if last)
                yield line, cells
                last = line
    except UserError:
        raise
    except Exception as error:
        raise _damaged(source) from error


def _xlsx_sheets(source: Source) -> Sheets:
    import openpyxl

    # From memory, so that no handle stays open on a file that `predict` may replace.
    with source.open() as file:
        content = io.BytesIO(file.read())
    with zipfile.ZipFile(content) as archive:
        # zipfile never inflates a member past its declared size.
        if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
            limit = limits.WORKBOOK_BYTES // limits.MEGABYTE
            raise source.error(f"unzipped, it is over the limit of {limit} MB. Save it as CSV.")
    book = openpyxl.load_workbook(content, read_only=True, data_only=True, keep_links=False)
    return {
        sheet.title: _Sheet(partial(_xlsx_rows, sheet), sheet.sheet_state == "visible")
        for sheet in book.worksheets
    }


def _xlsx_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Many programs write a wrong size.
    merges, formulas = scan(sheet)
    rows = (
        [formulas.get((line, i)) or _shown(cell) for i, cell in enumerate(row)]
        for line, row in enumerate(sheet.iter_rows(), 1)
    )
    return _unmerged(rows, merges)


def _shown(cell: Any) -> Any:
    """The number 7 in the format `000` shows as 007."""
    if type(cell.value) is int and re.fullmatch("00+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return cell.value


def _xls_sheets(source: Source) -> Sheets:
    import xlrd

    with source.open() as file:
        book = xlrd.open_workbook(
            file_contents=file.read(), logfile=io.StringIO(), formatting_info=True, ragged_rows=True
        )
    return {s.name: _Sheet(partial(_xls_rows, s), not s.visibility) for s in book.sheets()}


def _xls_rows(sheet: Any) -> Iterator[Row]:
    merges: Merges = {}
    for top, last, column, _ in sheet.merged_cells:
        merges.setdefault(top + 1, []).append((column, last))
    return _unmerged((list(map(_xls_value, row)) for row in sheet.get_rows()), merges)


def _xls_value(cell: Any) -> Any:
    """xlrd gives #N/A as the number 42."""
    import xlrd

    failed = cell.ctype == xlrd.XL_CELL_ERROR
    return xlrd.error_text_from_code.get(cell.value, "#N/A") if failed else cell.value


def _unmerged(rows: Iterable[list[Any]], merges: Merges) -> Iterator[Row]:
    """A label or an answer merged down several rows belongs to each of them."""
    active: dict[int, tuple[int, Any]] = {}
    for line, cells in enumerate(rows, 1):
        for column, last in merges.get(line, ()):
            if column < len(cells):
                active[column] = last, cells[column]
        active = {column: merge for column, merge in active.items() if merge[0] >= line}
        for column, (_, value) in active.items():
            cells += [None] * (column + 1 - len(cells))
            cells[column] = value
        yield line, cells
