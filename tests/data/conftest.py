import openpyxl
import pytest


@pytest.fixture
def save(tmp_path):
    """Write a file byte for byte, and return its path."""

    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def workbook(tmp_path):
    def write(merge=(), hide=(), **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name in hide else "visible"
            for row in rows:
                sheet.append(row)
            for cells in merge:
                sheet.merge_cells(cells)
        book.active = len(sheets) - 1
        book.save(tmp_path / "客服 问题.xlsx")
        return tmp_path / "客服 问题.xlsx"

    return write
