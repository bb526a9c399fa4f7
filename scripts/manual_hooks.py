"""Makes MkDocs read the manual's Markdown as GitHub does."""

import re
from typing import Any

_TABLE_ROW = re.compile(r"^\|.*", re.MULTILINE)
_CODE = re.compile(r"`[^`]*`")


def on_page_markdown(markdown: str, **_: Any) -> str:
    """In a table, GitHub needs a backslash before a bar in code, and MkDocs would show it."""

    def unescaped(row: re.Match[str]) -> str:
        return _CODE.sub(lambda code: code[0].replace(r"\|", "|"), row[0])

    return _TABLE_ROW.sub(unescaped, markdown)
