"""Tables that say what each code point folds to, and how it joins its neighbours."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
import opencc

# Above this are only rare Han characters and private use. Each is a token, unchanged.
TABLE_SIZE = 0x20000
SPACE, WORD_PART, ALONE = 0, 1, 2

_HAN_RANGES = ((0x3400, 0x4DBF), (0x4E00, 0x9FFF), (0xF900, 0xFAFF))
_HAN = re.compile(f"[{''.join(f'{low:c}-{high:c}' for low, high in _HAN_RANGES)}]")


@dataclass(frozen=True)
class Folding:
    """Which differences between characters are erased."""

    case: bool = True
    accents: bool = True
    width: bool = True
    traditional: bool = True


# What a character that is neither a letter nor a digit does:
# "alone": it is a token. "dropped": it separates tokens and vanishes.
# "bert": punctuation is a token, other symbols join words. "joined": only spaces separate.
Symbols = Literal["alone", "dropped", "bert", "joined"]


def is_han(character: str) -> bool:
    return any(low <= ord(character) <= high for low, high in _HAN_RANGES)


def has_han(texts: Iterable[str]) -> bool:
    return any(map(_HAN.search, texts))


@cache
def fold_table(folding: Folding) -> tuple[np.ndarray, np.ndarray]:
    """Code point `c` folds to `values[bounds[c]:bounds[c + 1]]`: none, one or several."""
    folded = [_fold(chr(code), folding) for code in range(TABLE_SIZE)]
    if folding.traditional:
        han = [code for code, text in enumerate(folded) if len(text) == 1 and is_han(text)]
        simplified = opencc.OpenCC("t2s").convert("\n".join(folded[code] for code in han))
        for code, text in zip(han, simplified.split("\n"), strict=True):
            folded[code] = text
    folded.append(chr(TABLE_SIZE))
    bounds = np.cumsum([0, *map(len, folded)], dtype=np.int32)
    return bounds, np.frombuffer("".join(folded).encode("utf-32-le"), "<i4")


@cache
def kind_table(symbols: Symbols) -> np.ndarray:
    """SPACE, WORD_PART or ALONE for each folded code point."""
    kinds = np.array([_kind(chr(code), symbols) for code in range(TABLE_SIZE + 1)], np.int8)
    if symbols != "joined":
        kinds[TABLE_SIZE] = ALONE
        for low, high in _HAN_RANGES:
            kinds[low : high + 1] = ALONE
    return kinds


def _fold(character: str, folding: Folding) -> str:
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cc", "Cf", "Cs", "Co") or character == "\ufffd":
        return ""
    text = unicodedata.normalize("NFKC", character) if folding.width else character
    if folding.case:
        text = text.lower()
    if folding.accents:
        parts = unicodedata.normalize("NFD", text)
        text = "".join(part for part in parts if unicodedata.category(part) != "Mn")
    return text


def _kind(character: str, symbols: Symbols) -> int:
    if character == " ":
        return SPACE
    category = unicodedata.category(character)[0]
    if category in "LNM" or symbols == "joined":
        return WORD_PART
    if symbols == "bert":
        return ALONE if category == "P" or character.isascii() else WORD_PART
    return SPACE if symbols == "dropped" else ALONE
