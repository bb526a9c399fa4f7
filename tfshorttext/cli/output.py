"""Printing for every command: JSON for programs, tables for people."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

_FIRST_ROWS, _CELL_CHARACTERS = 10, 200


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]], title: str = "") -> None:
    # rich takes a tenth of a second to import, which --json should not pay.
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    # Text objects keep a user's "[red]" from being read as markup.
    columns = (Column(Text(name), overflow="fold") for name in header)
    table = Table(*columns, title=Text(title) or None, title_justify="left", box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(Text(_cell(value)) for value in row))
    console = Console()
    console.width = console.width if console.is_terminal else 160
    console.print(table)


def print_first(title: str, rows: list[dict[str, Any]], hidden: Sequence[str] = ()) -> None:
    """The first rows of a list, if it has any, without the `hidden` keys and empty columns."""
    shown = rows[:_FIRST_ROWS]
    keys = [key for row in shown[:1] for key in row if key not in hidden]
    if keys := [key for key in keys if any(row[key] is not None for row in shown)]:
        cells = ([_cell(row[key])[:_CELL_CHARACTERS] for key in keys] for row in shown)
        more = f" ({len(shown)} of {len(rows):,})" * (len(rows) > len(shown))
        print_table(keys, cells, title + more)


def _cell(value: Any) -> str:
    if value is None:
        return ""
    return f"{value:.4f}" if isinstance(value, float) else str(value)
