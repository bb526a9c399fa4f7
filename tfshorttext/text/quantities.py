"""One form for a number with any unit: `两千五百块` is 2500, and `三天` is 3天."""

import re
from collections.abc import Sequence

import tensorflow as tf

from tfshorttext.text.numbers import in_digits

_YUAN = "[¥￥元圆]|[块塊][钱錢]?|元整|人民币|元人民币|rmb|cny|yuan"
_CURRENCIES = (
    _YUAN,
    r"[$＄]|us\$|美[元金]|usd|dollars?|bucks?",
    "€|欧元?|eur|euros?",
    "£|英镑|gbp",
)
CURRENCY = rf"(?:{'|'.join(_CURRENCIES)})"
_FIGURES = r"[0-9]+(?:\.[0-9]+)?"
_UNIT = r"\p{Han}{1,4}|[a-z]+(?: [a-z]+)?|[%％℃°]|°[cf]|[$€£]"
_QUANTITY = rf"(?i)[-+]?(?:{CURRENCY} ?)?{_FIGURES}(?: ?(?:{_UNIT}))?"
# What is left of 十几 or 三五个 would read as an exact number.
_VAGUE = r".*[0-9][几幾来來零一二两兩三四五六七八九十百千万亿].*"
_NUMERAL = "[1-9一二两三四五六七八九]"
# 三块五 and 五毛八 leave out their last unit.
_IMPLIED = (
    (f"[块塊元]{_NUMERAL}$", r"\0毛"),
    (f"[毛角]{_NUMERAL}$|[块塊元][0零]{_NUMERAL}$", r"\0分"),
)
_COINS = (
    ("^[0-9][毛角]", r"0元\0"),
    ("^([0-9]+)[块塊元]([0-9])[毛角](?:([0-9])分)?[钱錢]?$", r"\1.\2\3元"),
    ("^([0-9]+)[块塊元][0零]([0-9])分[钱錢]?$", r"\1.0\2元"),
)


def usual_currency(values: Sequence[str]) -> str:
    """The commonest currency beside the numbers in `values`, as a regex. By default, yuan."""

    def uses(currency: str) -> int:
        beside = re.compile(rf"(?i)^({currency}) ?\d|[\dk十百千万] ?({currency})$| ({currency})$")
        return sum(bool(beside.search(value)) for value in values)

    return max(_CURRENCIES, key=uses)


def quantities(values: tf.Tensor, currency: str = _YUAN) -> tf.Tensor:
    """Each value in digits, with any unit but `currency`. One that is no quantity gives ""."""
    digits = _replaced(in_digits(_replaced(values, _IMPLIED)), _COINS)
    # 3.10 may be a day or a version, and as a number it is fine as it stands.
    digits = tf.where(tf.strings.regex_full_match(values, _FIGURES), values, digits)
    bare = rf"(?i)^([-+]?)(?:(?:{currency}) ?)?({_FIGURES})(?: ?(?:{currency}))?$"
    exact = tf.strings.regex_full_match(digits, _QUANTITY)
    exact &= ~tf.strings.regex_full_match(digits, _VAGUE)
    return tf.where(exact, tf.strings.regex_replace(digits, bare, r"\1\2"), "")


def _replaced(texts: tf.Tensor, rules: Sequence[tuple[str, str]]) -> tf.Tensor:
    for regex, rewrite in rules:
        texts = tf.strings.regex_replace(texts, regex, rewrite)
    return texts
