"""Cells that hold something other than what they seem to: JSON, tokens, formulas and errors."""

import ast
import json
import re
import warnings
from typing import Any

from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Formula, cell_text
from tfshorttext.data.formats.tags import BAIDU_SEPARATOR, join_tokens, token_text

SHEET_ERRORS = frozenset(
    ("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NULL!", "#NUM!", "#SPILL!", "#CALC!")
)

_NUMPY_LIST = re.compile(r"""\[('[^']*'|"[^"]*")(\s+('[^']*'|"[^"]*"))+\]""")
_LONGEST_LITERAL = 100_000


def decoded(cell: Any) -> Any:
    """A list or an object that was saved as text, in JSON or as Python prints it."""
    if not isinstance(cell, str) or cell.lstrip()[:1] not in ("[", "{"):
        return cell
    text = cell.strip()
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        if len(text) > _LONGEST_LITERAL:
            return cell
    if _NUMPY_LIST.fullmatch(text):
        return [item[1:-1] for item in re.findall(r"""'[^']*'|"[^"]*\"""", text)]
    try:
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(text)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return cell
    return value if isinstance(value, list | dict) else cell


def as_items(cell: Any) -> Any:
    """A cell of tokens or tags as a list. Any other list or object is decoded."""
    if not isinstance(cell := decoded(cell), str):
        return cell
    return cell.split(BAIDU_SEPARATOR) if BAIDU_SEPARATOR in cell else cell.split()


def as_tokens(cell: Any) -> list[str]:
    items = as_items(cell)
    return list(map(token_text, items)) if isinstance(items, list | tuple) else []


def plain_text(cell: Any) -> str:
    """The text of a cell, in which Baidu's data sets part the tokens with U+0002."""
    text = cell_text(cell)
    return join_tokens(text.split(BAIDU_SEPARATOR)) if BAIDU_SEPARATOR in text else text


def require_values(source: Source, cells: list[Any], line: int) -> None:
    for cell in cells:
        if isinstance(cell, Formula):
            raise source.error(
                f"the formula {cell[:40]} has no saved value. Open the workbook in Excel, and "
                "save it again.",
                line,
            )
