"""A text's words, as a person would point at them."""

import re
import warnings
from functools import cache
from typing import Any

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
LETTERS = rf"[^\W{HAN}]"

_PIECE = re.compile(rf"(?P<han>[{HAN}]+)|{LETTERS}+(?:['’.]{LETTERS}+)*|[^\w\s]+")


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word, or run of symbols, starts and ends. Chinese is cut by jieba."""
    spans = []
    for piece in _PIECE.finditer(text):
        start = piece.start()
        for word in _segmenter().cut(piece[0]) if piece["han"] else [piece[0]]:
            spans.append((start, start := start + len(word)))
    return spans


@cache
def _segmenter() -> Any:
    with warnings.catch_warnings(action="ignore"):
        import jieba

    # Left to itself, jieba prints its progress and trusts a cache in the shared temporary folder.
    segmenter = jieba.Tokenizer()
    segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
    segmenter.initialized = True
    return segmenter
