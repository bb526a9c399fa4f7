"""Printing for every command: JSON for programs, tables for people."""

import json
from collections.abc import Iterable, Sequence
from typing import Any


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


def _cell(value: Any) -> str:
    if value is None:
        return ""
    return f"{value:.4f}" if isinstance(value, float) else str(value)
