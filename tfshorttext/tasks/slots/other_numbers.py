"""Other ways to write a number, so that a tagger taught 500元 finds all of 两千五 and 2,500."""

import random
import re

from tfshorttext.text.quantities import CURRENCY

_DIGITS = "零一二三四五六七八九"
NUMERALS = f"{_DIGITS}两十百千万"
_UNITS = (10_000, "万"), (1000, "千"), (100, "百"), (10, "十")
# Longer figures are codes and phone numbers.
_VALUE = re.compile(rf"([^\d{NUMERALS}]*)([1-9]\d{{0,4}}|[{NUMERALS}]{{1,6}})([^\d{NUMERALS}]*)")
_CURRENCY = re.compile(CURRENCY, re.IGNORECASE)


def other_number(value: str, chinese: bool, draw: random.Random) -> str | None:
    """`value` with another number in another notation, or None if it has no use for one."""
    if not (parts := _VALUE.fullmatch(value)):
        return None
    before, number, after = parts.groups()
    if _CURRENCY.fullmatch((before + after).strip()):
        amount = _written(draw.randint(1, 5), chinese, draw)
        return amount if draw.random() < 0.3 else before + amount + after
    if not chinese:
        return None
    size = len(number) if number.isdigit() else draw.randint(1, 2 if after else 5)
    return before + _written(size, chinese, draw) + after


def _written(size: int, chinese: bool, draw: random.Random) -> str:
    """A number of `size` digits, which is often a round one."""
    zeros = draw.randint(0, size - 1)
    number = draw.randrange(10 ** (size - zeros - 1), 10 ** (size - zeros)) * 10**zeros
    if chinese and draw.random() < 0.7:
        words = re.sub("^二(?=[百千万]|$)", "两", re.sub("^一十", "十", _in_chinese(number)))
        return re.sub("([百千万][^零])[十百千]$", r"\1", words) if draw.random() < 0.6 else words
    forms = [f"{number:,}"]
    if size > 1:
        forms.append(f"{number}.{draw.randint(1, 99)}")
    if size > 3:
        forms += [f"{number // 100 / 10:g}k", *[f"{number // 1000 / 10:g}万"] * chinese]
    return draw.choice(forms)


def _in_chinese(number: int) -> str:
    for size, unit in _UNITS:
        if number >= size:
            high, low = divmod(number, size)
            rest = "零" * (low < size // 10) + _in_chinese(low) if low else ""
            return _DIGITS[high] + unit + rest
    return _DIGITS[number]
