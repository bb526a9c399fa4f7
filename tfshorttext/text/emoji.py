"""Emoji, which a tagger reads past."""

import re
from collections.abc import Iterable

import tensorflow as tf

from tfshorttext.text.tokens import Tokens

# Clocks, symbols, dingbats, stars, the pictographs, and the selectors and tags that modify them.
EMOJI = "[\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff\U000e0020-\U000e007f]"


def emoji_in(texts: Iterable[str]) -> str:
    return "".join(sorted(set(re.findall(EMOJI, "".join(texts)))))


def is_emoji(tokens: Tokens, apart_from: str = "") -> tf.Tensor:
    found = tf.strings.regex_full_match(tokens.values, EMOJI)
    if apart_from:
        found &= ~tf.strings.regex_full_match(tokens.values, f"[{apart_from}]")
    return found
