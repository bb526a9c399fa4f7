"""JSON text as values, within the limits."""

import json
import re
from itertools import chain
from typing import Any

from tfshorttext.data import limits
from tfshorttext.data.formats.source import Source

_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def document_text(source: Source) -> str:
    return source.text(limits.JSON_BYTES, "Save it as JSON Lines.")


def load_document(source: Source, text: str | None = None) -> Any:
    text = document_text(source) if text is None else text
    return parse(source, text, 1) if text.strip() else []


def parse(source: Source, text: str, line: int) -> Any:
    too_deep = f"it is nested over the limit of {limits.NESTING} levels."
    try:
        value = json.loads(text, strict=False, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        problem = f"it is not valid JSON ({error.msg}, column {error.colno})."
        raise source.error(problem, line + error.lineno - 1) from None
    except ValueError:
        raise source.error("it holds a number that is too long. Put it in quotes.", line) from None
    except RecursionError:
        raise source.error(too_deep, line) from None
    if text.count("[") + text.count("{") > limits.NESTING and _is_too_deep(value):
        raise source.error(too_deep, line)
    if _SURROGATE.search(text):  # Half an emoji becomes "?", so that it can be written again.
        source.is_whole = False
        return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    return value


def _is_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, list | dict) else []
    for _ in range(limits.NESTING):
        inside = chain.from_iterable(v.values() if isinstance(v, dict) else v for v in level)
        level = [item for item in inside if isinstance(item, list | dict)]
    return bool(level)
