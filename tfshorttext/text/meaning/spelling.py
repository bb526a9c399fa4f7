"""Respell a text so that two wordings of one thing become the same tokens."""

from functools import cache

import tensorflow as tf

from tfshorttext.text import negation
from tfshorttext.text.meaning import word_lists
from tfshorttext.text.numbers import in_digits
from tfshorttext.text.tokenizer import BYTES_PER_TOKEN, Tokenizer
from tfshorttext.text.tokens import Tokens, shift_left

_RESPELLINGS = (
    # Digits part from letters, and a decimal point stays inside its number.
    (r"([0-9])([a-zA-Z])|([a-zA-Z])([0-9])", r"\1\3 \2\4"),
    (r"([0-9])\.([0-9])", r"\1p\2"),
    # C++ and C# differ, and the A of `plan A` or A股 is no article.
    (r"\b([a-zA-Z])\+\+", r"\1plus"),
    (r"\b([a-zA-Z])#", r"\1sharp"),
    (r"(\p{Han} ?)[Aa]\b|\b[Aa]( ?\p{Han})|([a-z] )A\b", r"\1\3aa\2"),
    (r"['’](?:s|m|d|ll|re|ve)\b|-", " "),
)
_CAN, _CANNOT = "(?:^|[^不])(?:能|可以|会)", "不(?:能|可以|会)"
# 不能退吗 asks what 能退吗 does, and 不过 means `but` only where a clause begins.
_BEFORE_NEGATION = (
    (r"不(能|可以|支持|会)(\p{Han}*[吗吧])", r"\1\2"),
    (r"(\p{Han})不过", r"\1不 过"),
    # 能退不能 asks it too. A longer phrase may hold a second subject: 微信能用支付宝不能.
    (rf"({_CAN}\p{{Han}}{{1,2}}){_CANNOT}$|({_CAN}\p{{Han}}{{1,6}}){_CANNOT}[?？]$", r"\1\2吗"),
    # A listed word such as 不满 is none where its second character begins a verb.
    (r"不(满[足意]|同[意步]|见[面效]|足[够以])", r"不 \1"),
    (r"不 (同意见|同步骤)", r"不\1"),
)
# In order, after Porter's stemmer. A short stem keeps its e, which tells `plane` from `plan`.
_ENDINGS = (
    (r"([a-z]{2})ie[sd]$", r"\1y"),
    (r"([a-z]{2}[^su])s$", r"\1"),
    (r"^([^aeiou]*[aeiou][^aeiouwxy])(?:ed|ing)$", r"\1e"),
    (r"([aeiouy][a-z]+)(?:ed|ing)$|([a-z]{4})(?:ment|ion|ly)$", r"\1\2"),
    (r"(b)b$|(g)g$|(l)l$|(m)m$|(n)n$|(p)p$|(r)r$|(t)t$", r"\1\2\3\4\5\6\7\8"),
    (r"([aeiouy].*[aeiouy].*|[aeiouy][^aeiouy]{2,}|[aeiou][wxy])e$", r"\1"),
)
# The tokenizer drops the marks, which are control characters.
_NOT, _MARK, _END = "¬", "\x01", "\x02"


def affirmed_tokens(tokenizer: Tokenizer, texts: tf.Tensor) -> tuple[Tokens, tf.Tensor]:
    """The tokens without their negators, and whether each text had an odd number of those.

    Tokens have no gaps between them, so that a phrase may span a space.
    """
    texts = in_digits(tf.strings.substr(texts, 0, tokenizer.max_length * BYTES_PER_TOKEN))
    texts = _rewritten(texts, _BEFORE_NEGATION)
    # Each match is put between two marks, and only a negator leaves nothing between them.
    texts = tf.strings.regex_replace(texts, _negators(), rf"{_MARK}\1{_END}")
    texts = tf.strings.regex_replace(texts, _MARK + _END, _NOT)
    tokens = tokenizer(_rewritten(texts, _RESPELLINGS))
    negators = tokens.values == _NOT
    # 痛不痛 is a question, whatever its verb.
    asks = tf.pad(tokens.values[:, :-1], [[0, 0], [1, 0]]) == shift_left(tokens.values)
    count = tf.reduce_sum(tf.cast(negators & ~asks, tf.int32), axis=1)
    tokens = tokens.keep(~negators)
    ends = tf.cast(tokens.mask, tf.int32)
    return tokens._replace(starts=tf.zeros_like(ends), ends=ends), count % 2 == 1


def stems(words: tf.Tensor) -> tf.Tensor:
    """English words without their regular endings. Other words come back as they are."""
    return _rewritten(words, _ENDINGS)


def _rewritten(texts: tf.Tensor, rules: tuple[tuple[str, str], ...]) -> tf.Tensor:
    for pattern, rewrite in rules:
        texts = tf.strings.regex_replace(texts, pattern, rewrite)
    return texts


@cache
def _negators() -> str:
    """Matches a negator, or else, as its group, a phrase that only looks like a negation."""
    listed = [word for word in word_lists.listed() if len(word) > 1 and {*"不没无未"} & {*word}]
    kept = "|".join([*listed, "[了过]没有?[?？]?$", negation.IDIOMS])
    return f"({kept})|[无没]办?法|{negation.NEGATOR}"
