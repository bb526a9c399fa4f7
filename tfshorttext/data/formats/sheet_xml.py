"""What openpyxl leaves out when it streams a sheet: merged cells, and formulas with no value."""

import html
import re
from typing import Any

from tfshorttext.data import limits
from tfshorttext.data.formats.table import Formula

Merges = dict[int, list[tuple[int, int]]]  # First row -> (column index, last row).
Formulas = dict[tuple[int, int], Formula]  # By row and column index.

_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
# With the type `str`, an empty value is the formula's result.
_UNSAVED = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,7})"(?![^<>]*"str")[^<>]*>'
    rb"<f[^<>]*(?:/>|>([^<]*)</f>)(?:<v ?/>|<v></v>)?</c>"
)
_LONGEST_CELL = 1 << 16


def scan(sheet: Any) -> tuple[Merges, Formulas]:
    from openpyxl.utils import column_index_from_string

    def index(letters: bytes) -> int:
        return column_index_from_string(letters.decode()) - 1

    ranges, formulas, tail = set(), {}, b""
    with sheet._get_source() as xml:
        while block := xml.read(limits.MEGABYTE):
            ranges.update(_MERGE.findall(tail + block))
            for letters, row, text in _UNSAVED.findall(tail + block):
                formulas[int(row), index(letters)] = Formula(f"={html.unescape(text.decode())}")
            tail = block[-_LONGEST_CELL:]
    merges: Merges = {}
    for letters, first, last in ranges:
        merges.setdefault(int(first), []).append((index(letters), int(last)))
    return merges, formulas
