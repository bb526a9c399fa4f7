"""What customers put around a request, and written examples lack: greetings, ids and emoji."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np
import tensorflow as tf

from tfshorttext.text.emoji import EMOJI

_GAP = r"[\s\pP\pS]"
_ADDRESS = r"sir|ma['’]?am|madam|team|there|guys|bro|all|support"
_GREETING = (
    r"[你您]好[呀啊]?|哈[喽啰囉]|在[吗嗎么麼不]|[请請][问問](?:一下|下)?|打[扰擾](?:一下|了)|不好意思"
    rf"|(?:[亲親]{{1,2}}|老[板闆]|客服|嗨|喂){_GAP}"
    rf"|(?:hi+|hel+o+|hey+|dear|good (?:morning|afternoon|evening))\b(?:[ ,/]+(?:{_ADDRESS})\b)*"
    r"|(?:excuse me|sir|bro)\b"
)
_FAREWELL = (
    r"[谢謝]{2}[你您亲親了啦]?|[多感][谢謝]|(?:麻[烦煩]|辛苦|拜[托託])[你您]?[了啦]"
    r"|\b(?:(?:many )?thanks?(?: you| u)?(?: (?:so|very) much| a lot| in advance)?|thx|asap|sir"
    r"|(?:please|pl[sz]|kindly)(?: (?:help(?: me)?|reply|respond|advise))?)"
)
_KINDS = (
    rf"^{_GAP}*(?:(?:{_GREETING}){_GAP}*)+",
    rf"(?:{_GAP}*(?:{_FAREWELL}))+{_GAP}*$",
    r"#?[a-z]{0,4}\d{6,}[a-z\d]*",
    f"(?:{EMOJI}\u200d?)+",
    # The only group that is kept, so that one mark stands for a run of them.
    r"([?？!！.。~～…])[?？!！.。~～…]+",
)
# A message that has less than this left, such as 好的，谢谢, is all courtesy and stays whole.
_ENOUGH = r"(?s).*(?:\p{Han}.*\p{Han}.*\p{Han}|\pL[^\pL]+\pL).*"
# A kind is evidence for a label if this share of its rows has it, and fewer of the others.
_TELLING_SHARE, _TELLING_ROWS = 0.5, 3


class Trimmer:
    """Removes each kind of trimming, unless the `texts` of one of the `labels` stand out by it."""

    def __init__(self, texts: Sequence[str], labels: Sequence[Sequence[str]]) -> None:
        own = tf.constant(texts, tf.string)
        changed = ((_trim(own, [kind]) != own).numpy() for kind in _KINDS)
        self.kinds = [k for k, has in zip(_KINDS, changed, strict=True) if not _tells(has, labels)]

    def __call__(self, texts: tf.Tensor) -> tf.Tensor:
        return _trim(texts, self.kinds)


def _trim(texts: tf.Tensor, kinds: Sequence[str]) -> tf.Tensor:
    # The last alternative matches nothing, and makes sure that there is a group to keep.
    trimmed = tf.strings.regex_replace(texts, "(?i)" + "|".join([*kinds, r"($x)"]), r"\1 ")
    return tf.where(tf.strings.regex_full_match(trimmed, _ENOUGH), trimmed, texts)


def _tells(has: np.ndarray, labels: Sequence[Sequence[str]]) -> bool:
    sizes = Counter(label for own in labels for label in own)
    counts = Counter(label for own in compress(labels, has) for label in own)
    least = max(_TELLING_SHARE, 1.5 * has.mean())
    return any(n >= max(_TELLING_ROWS, least * sizes[label]) for label, n in counts.items())
