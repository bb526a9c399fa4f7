"""What a tagger tells apart: each slot, in each role that the training rows give it."""

from collections.abc import Iterable
from typing import NamedTuple

from tfshorttext.data.examples import Example

# In a tag, between a slot's name and its role. A dot would not do: ATIS has it in names.
ROLE_MARK = "::"


class Kind(NamedTuple):
    name: str
    role: str = ""

    @property
    def tag(self) -> str:
        return f"{self.name}{ROLE_MARK}{self.role}" if self.role else self.name


def kinds_of(rows: Iterable[Example]) -> list[Kind]:
    return sorted({Kind(span.name, span.role) for row in rows for span in row.spans})


def untagged(tags: Iterable[str]) -> list[str]:
    """The slots' names, each once."""
    return list(dict.fromkeys(tag.partition(ROLE_MARK)[0] for tag in tags))
