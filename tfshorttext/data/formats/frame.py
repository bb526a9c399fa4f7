"""pandas DataFrames."""

import sys
from typing import Any

from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Table, numbered_columns, require_few_columns
from tfshorttext.errors import UserError


def read(source: Source, frame: Any) -> Table:
    """A row's "line" is its position, counted from 1."""
    # pandas is optional, and whoever has a DataFrame has imported it.
    pandas = sys.modules.get("pandas")
    if pandas is None or not isinstance(frame, pandas.DataFrame):
        raise UserError(f"Give a path or a pandas DataFrame, not a {type(frame).__name__}.")
    require_few_columns(source, len(frame.columns))
    cells = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    rows = ((number, list(map(_native, row))) for number, row in enumerate(cells, 1))
    unnamed = isinstance(frame.columns, pandas.RangeIndex)
    columns = numbered_columns(len(frame.columns)) if unnamed else list(map(str, frame.columns))
    return Table("a table", columns, rows)


def _native(cell: Any) -> Any:
    """Frames from Parquet hold lists as NumPy arrays."""
    return cell.tolist() if hasattr(cell, "tolist") else cell
