"""A lexicon's entries as people type them: a word, `WORD=VALUE` or a regex."""

import re
from typing import Literal, get_args

from tfshorttext.data.examples import Entry
from tfshorttext.errors import UserError

Syntax = Literal["auto", "literal", "regex"]

_REGEX = re.compile(
    r"\\[dDwWsSbB](?![a-z]{2})|\\[pPx]\{|\\u[0-9a-fA-F]{4}|\(\?[:=!<Pi]"
    r"|\[\^?[^\[\]]*(0-9|1-9|a-z|A-Z|一-龥)[^\[\]]*\]|[\]).]\{\d+,?\d*\}"
)
# Names have these too, but seldom. They often have * and +, as in *ST海润 and C++.
_DOUBTFUL = re.compile(r"[\\|\t]|\[.+\]|\{\d+,?\d*\}|^\^|[.)][*+?]|[a-z]\?[a-z]")
_EQUALS = re.compile("[=＝]")


class Ambiguous(UserError):
    """An entry that could be read in two ways."""


def parse_entry(lexicon: str, text: str, syntax: Syntax = "auto") -> Entry:
    if syntax not in get_args(Syntax):
        raise UserError(f"syntax is one of {', '.join(get_args(Syntax))}, not {syntax!r}.")
    if syntax == "literal":
        return Entry(lexicon, text)
    if syntax == "regex" or _REGEX.search(text[:1000]):
        return Entry(lexicon, text, is_regex=True)
    word, *values = sides = [side.strip() for side in _EQUALS.split(text)]
    if _DOUBTFUL.search(word[:1000]) or (values and not (len(values) == 1 and all(sides))):
        raise Ambiguous(
            f"It is unclear whether {text[:80]} is a word. Pass --literal if it is, or --regex "
            '(in Python, syntax="literal" or "regex"). A synonym is WORD=VALUE, with one =.'
        )
    return Entry(lexicon, word, "".join(values))
