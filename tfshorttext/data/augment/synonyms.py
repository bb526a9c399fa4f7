"""Where augmentation finds synonyms: a thesaurus, or neighbours among word vectors."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from tfshorttext.data.read.wordlists import read_lines
from tfshorttext.errors import UserError

Synonyms = Mapping[str, Sequence[str]]

_CILIN_LINE = re.compile(r"[A-L][a-z]\d\d[A-Z]\d\d([=#@])(.*)")
_SEPARATORS = re.compile(r"[,，、\t]")
_BLOCK = 512  # Rows of the similarity matrix held at once.

# Opposites share their contexts, so word vectors place them side by side.
_OPPOSITES = (
    "入出 进出 开关 开停 借还 买卖 存取 收付 收发 上下 升降 提降 增减 加减 涨跌 高低 多少 大小 "
    "前后 早晚 先后 新旧 快慢 长短 好坏 对错 绑解 冻解 今明 今昨 明昨"
)
_OPPOSITE_WORDS = (
    "成功/失败 开通/取消 in/out on/off up/down open/close buy/sell increase/decrease before/after "
    "from/to add/remove enable/disable lock/unlock start/stop deposit/withdraw"
)
_OPPOSED = {frozenset(pair) for pair in _OPPOSITES.split()} | {
    frozenset(pair.split("/")) for pair in _OPPOSITE_WORDS.split()
}


def read_thesaurus(path: str | Path) -> Synonyms:
    """Read Cilin, of which only the `=` groups are synonyms, or a file with one group a line.

    A group's words are separated by commas or tabs or, if the line has neither, by spaces.
    """
    synonyms: dict[str, dict[str, None]] = defaultdict(dict)
    for line in read_lines(path):
        group = _group(line)
        for word in group:
            synonyms[word].update((other, None) for other in group if other != word)
    if not any(synonyms.values()):
        raise UserError(f"{path} lists no synonyms. Write one group a line, such as: 借款 贷款")
    return {word: list(others) for word, others in synonyms.items() if others}


def _group(line: str) -> list[str]:
    if cilin := _CILIN_LINE.fullmatch(line):
        return cilin[2].split() if cilin[1] == "=" else []
    words = _SEPARATORS.split(line) if _SEPARATORS.search(line) else line.split()
    return [word.strip().casefold() for word in words if word.strip()]


def nearest_words(
    words: Sequence[str], vectors: np.ndarray, count: int = 3, min_cosine: float = 0.6
) -> Synonyms:
    """Each word's closest neighbours that also count it among theirs, common opposites left out."""
    if len(words) < 2:
        return {}
    centred = vectors - vectors.mean(axis=0)
    units = centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-12)
    count = min(count, len(words) - 1)
    near: list[list[int]] = []
    for start in range(0, len(words), _BLOCK):
        cosines = units[start : start + _BLOCK] @ units.T
        np.fill_diagonal(cosines[:, start:], -np.inf)
        best = np.argpartition(-cosines, count - 1, axis=1)[:, :count]
        near += [at[row[at] >= min_cosine].tolist() for at, row in zip(best, cosines, strict=True)]
    synonyms = {
        word: [words[j] for j in near[i] if i in near[j] and not _are_opposed(word, words[j])]
        for i, word in enumerate(words)
    }
    return {word: others for word, others in synonyms.items() if others}


def _are_opposed(a: str, b: str) -> bool:
    return frozenset((a, b)) in _OPPOSED or any(
        frozenset((x, y)) in _OPPOSED for x in set(a) - set(b) for y in set(b) - set(a)
    )
