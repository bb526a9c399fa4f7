"""Every wrong row of an evaluation, as a table to save or to carry inside the report."""

import base64
import io
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tfshorttext.data.read.inputs import InputChunk
from tfshorttext.data.write.outputs import open_writer
from tfshorttext.data.write.sinks import SINKS
from tfshorttext.errors import UserError
from tfshorttext.reports.text import clip

EMBEDDED_ROWS = 100_000
EMBEDDED_BYTES = 10 * 2**20
# An Excel cell holds 32,767 UTF-16 units, and a character takes up to two.
EMBEDDED_CHARACTERS = 16_000

_EXCEL_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class MistakeTable:
    header: list[str]
    rows: list[list[Any]]

    def write(self, path: Path) -> None:
        with open_writer(path) as writer:
            writer.write(InputChunk({}, self.header, self.rows), [{}] * len(self.rows))

    def excel_url(self) -> str | None:
        """A workbook as a `data:` URL, or None if that would make a page too large."""
        if len(self.rows) > EMBEDDED_ROWS:
            return None
        file = io.BytesIO()
        with SINKS[".xlsx"](file) as append:
            for row in self.rows:
                cells = [clip(c, EMBEDDED_CHARACTERS) if isinstance(c, str) else c for c in row]
                append(self.header, cells)
        if len(content := file.getvalue()) > EMBEDDED_BYTES:
            return None
        return f"data:{_EXCEL_TYPE};base64,{base64.b64encode(content).decode()}"


def mistakes_path(path: str | os.PathLike[str], evaluated: str) -> Path:
    """Refuse a name that is no table's, or that would replace or join the evaluated data."""
    path, source = Path(path).expanduser(), Path(evaluated).expanduser()
    if path.suffix.lower() not in SINKS or path.is_dir():
        raise UserError(f"{path}: mistakes go in a file that ends in {', '.join(SINKS)}.")
    with suppress(OSError):
        if evaluated and source.resolve() in path.resolve().parents:
            raise UserError(f"{path} is in the folder being evaluated. Choose another place.")
        if path.samefile(source):
            raise UserError(f"{path} is the file being evaluated. Give the mistakes another name.")
    return path
