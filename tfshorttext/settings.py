"""How a part of a model declares its settings.

A part's settings are a frozen dataclass whose fields come from `setting`. It may also have a
method `unused()`, which names the keys, its own or another part's, that its values leave without
effect. A run refuses those keys, and does not record them.
"""

import math
from dataclasses import field, fields
from typing import Any, TypeVar

Value = TypeVar("Value")
# From a key to the reason why it has no effect.
Unused = dict[str, str]


def setting(
    default: Value, meaning: str, *, positive: bool = False, below: float = math.inf
) -> Value:
    """A field that `tfshorttext models NAME` explains. A number is never negative."""
    limits = {"positive": positive, "below": below}
    return field(default=default, metadata={"meaning": meaning, "limits": limits})


def size(default: int, meaning: str) -> int:
    return setting(default, meaning, positive=True)


def share(default: float, meaning: str) -> float:
    return setting(default, meaning, below=1)


def keys_of(part: Any) -> list[str]:
    return [own.name for own in fields(part)]


def unused_if(condition: object, reason: str, *keys: str) -> Unused:
    return dict.fromkeys(keys, reason) if condition else {}
