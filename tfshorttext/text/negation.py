"""Negations in Chinese and English, as TensorFlow ops.

A negation may report a fault (没收到货), or turn something down (不用开发票了). Only the second
kind is a refusal.
"""

from typing import NamedTuple

import tensorflow as tf

from tfshorttext.text.branches import seldom

_MOST_BYTES = 2048
_MARK = "\x1f"

_DO_NOT = r"(?:do not|don['’`]?t)"
NEGATOR = (
    r"(?i)不用|不必|[无無][需须須]|[没沒]有?|[不别別未无無勿甭]"
    rf"|\b(?:{_DO_NOT}|no longer|never ?mind|forget about|never|nothing|none|not|no|cannot|unable"
    r"|without|\w+n['’`]t|(?:ca|wo|does|did|is|are|was|has|have|could|should)nt)\b"
)
# Phrases that hold a negator and deny nothing, such as the question form 能不能.
IDIOMS = "(?i)" + "|".join(
    [
        *(f"{word}不{word}" for word in "能可是要会會行好对對用需想该該在支给給算收发發退包"),
        "有[没沒]有|不好意思|[对對]不起|不客[气氣]|不[错錯]|不[过過]|不然|不管|不[仅僅]|不但|不如",
        "差不多|不小心|不得不|要不|不要[紧緊]|不用[谢謝]|[没沒][关關][系係]|[没沒]想到|未[来來]",
        "[无無][线線论論锡錫]|[无無]理由|[特分区區识識级級类類性告差个個辨鉴][别別]|[别別][的人墅]",
        r"[不没沒][吗嗎么麼呀啊]?[?？]?$|\bor not\b|\bnot only\b|\bno\. ?\d|\bno matter\b",
    ]
)
_CLAUSE_END = r"[,，。;；!！~～…\n]+|\.(?:\s|$)|\s[-–—]+\s"
# These end a clause too, but stay in the text.
_QUESTION_MARK, _HAN_GAP = r"([?？]+)", r"(\p{Han})\s+(\p{Han})"
_CLAUSE_START = (
    r"(?i)(只[想要是需]|而是|但是|\b(?:but|instead|i just want|i only|i['’]?d rather)\b)"
)

_SUBJECT = r"^\s*(?:我们|我們|我|那|就|也|都|先|[暂暫][时時]?|[现現]在|[这這]次|决定|[还還]是)*"
_STATES = "能会會好知是见見行到了对對清懂明记記太够夠喜满滿合支显顯同一怎少小大到通动動响響亮"
_WANTING = "want|wanna|need|wish|require|plan|intend"
_NO_ORDERS = "have|know|see|get|understand|remember|like|think|recogni[sz]e|work|forget"
_REFUSALS = "(?i).*(?:" + "|".join(
    [
        "不再?(?:想|要|用|必|需要?|打算|准备|準備|考[虑慮]|希望)|[无無][需须須]|[别別勿甭]|[没沒]必要",
        rf"{_SUBJECT}不[^{_STATES}]|(?:先|[暂暫][时時]?)不[^{_STATES}]",
        r"(?:^|[^\p{Han}]|[^登打连連进進用付收看找开開])不[退改换換开開办辦查订訂转轉][^不]?了",
        "[没沒]有?(?:什[么麼]|啥|任何)?(?:[问問][题題]|毛病|故障)|[没沒]有?(?:想|打算|[说說]要)",
        rf"\b(?:{_DO_NOT}|no longer) (?:\w+ly |even )?(?:{_WANTING})\b",
        rf"^\s*(?:(?:please|pls|just|no|and|so|but|ok|okay|actually|wait|kindly) )*{_DO_NOT} ",
        r"\bno need\b|\bnot (?:looking|trying to (?:get|buy)|asking|interested|planning|needed)\b",
        r"\b(?:rather|prefer|decided) not\b|\bnever ?mind \w|\bforget about\b",
        r"^\s*no [\w ]+ (?:needed|please|thanks|for me)\s*$|\bnothing(?: is)? wrong\b",
        r"\bno (?:problem|issue)s? with\b|\bwon['’]?t be needing",
    ]
) + ").*"  # fmt: skip
# Questions and conditions refuse nothing, and to reject a thing is to ask for its return.
_NOT_REFUSALS = "(?i).*(?:" + "|".join(
    [
        "[?？吗嗎]|怎[么麼样樣]|如何|[为為](?:什[么麼]|啥)|咋|如果|要是|的[话話]|再不",
        "不想要|不想[买買]|不要了|不要[这這那]",
        r"^\s*(?:how|why|what|can|could|is|do i|will)\b|\b(?:if|unless)\b",
        r"\b(?:want|need) (?:it|this|that|these|those|them)\b",
        rf"{_DO_NOT} (?:{_NO_ORDERS})\b",
    ]
) + ").*"  # fmt: skip


class Refusals(NamedTuple):
    """One entry for each text that refuses something."""

    rows: tf.Tensor
    # The refusing clauses with their negators taken out, and the text's other clauses.
    affirmed: tf.Tensor
    rest: tf.Tensor


def find_refusals(texts: tf.Tensor) -> Refusals:
    # Most texts have no negator, and only this one pattern is run on those.
    start = tf.strings.substr(texts, 0, _MOST_BYTES)
    suspects = tf.where(tf.strings.regex_full_match(start, rf"(?s)\C*(?:{NEGATOR})\C*"))[:, 0]
    none = Refusals(suspects, *[tf.zeros([0], tf.string)] * 2)
    return seldom(tf.size(suspects) > 0, lambda: _among(texts, suspects), none)


def _among(texts: tf.Tensor, suspects: tf.Tensor) -> Refusals:
    clauses, owners = _clauses(_readable(tf.gather(texts, suspects)))
    plain = _without_idioms(clauses)
    refuses = tf.strings.regex_full_match(plain, _REFUSALS)
    refuses &= ~tf.strings.regex_full_match(clauses, _NOT_REFUSALS)
    count = tf.size(suspects)
    found = tf.where(tf.math.unsorted_segment_sum(tf.cast(refuses, tf.int32), owners, count))[:, 0]

    def joined(parts: tf.Tensor, wanted: tf.Tensor) -> tf.Tensor:
        parts = tf.where(wanted, parts + " ", "")
        whole = tf.strings.unsorted_segment_join(parts, owners, count)
        return tf.reshape(tf.strings.strip(tf.gather(whole, found)), [-1])

    affirmed = joined(tf.strings.regex_replace(plain, NEGATOR, ""), refuses)
    return Refusals(tf.gather(suspects, found), affirmed, joined(clauses, ~refuses))


def _readable(texts: tf.Tensor) -> tf.Tensor:
    valid = tf.strings.unicode_transcode(tf.strings.substr(texts, 0, _MOST_BYTES), "UTF-8", "UTF-8")
    return tf.strings.regex_replace(valid, _MARK, " ")


def _without_idioms(texts: tf.Tensor) -> tf.Tensor:
    return tf.strings.regex_replace(texts, IDIOMS, "□")


def _clauses(texts: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """Every clause, and the row that it is from."""
    for pattern, rewrite in (
        (_CLAUSE_END, _MARK),
        (_QUESTION_MARK, rf"\1{_MARK}"),
        (_HAN_GAP, rf"\1{_MARK}\2"),
        (_CLAUSE_START, rf"{_MARK}\1"),
    ):
        texts = tf.strings.regex_replace(texts, pattern, rewrite)
    split = tf.raw_ops.StringSplitV2(input=texts, sep=_MARK)
    return split.values, split.indices[:, 0]
