"""TF-IDF vectors of texts, made without TensorFlow so that a served model needs none."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import opencc
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.utils.extmath import safe_sparse_dot

from tfshorttext.tasks.inspection.words import HAN, LETTERS

# Only this much of a text is compared, which is more than any model reads by default.
LONGEST = 1000

_TOKEN = re.compile(rf"[{HAN}]|{LETTERS}+|[^\w\s]")
_HAS_HAN = re.compile(f"[{HAN}]")


def terms(text: str) -> list[str]:
    """Words or Chinese characters, their bigrams, and runs of three and four letters."""
    tokens = _TOKEN.findall(normal(text))
    bigrams = [f"{a} {b}" for a, b in zip(["^", *tokens], [*tokens, "$"], strict=True)]
    words = (f"<{token}>" for token in tokens if len(token) > 1)
    runs = [f"#{w[i : i + n]}" for w in words for n in (3, 4) for i in range(len(w) - n + 1)]
    return tokens + bigrams + runs


def normal(text: str) -> str:
    text = unicodedata.normalize("NFKC", text[:LONGEST].encode(errors="replace").decode())
    return _simplifier().convert(text.casefold()) if _HAS_HAN.search(text) else text.casefold()


class Wording:
    """`vectors` are the unit vectors of the texts that it learns its terms from."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._weights = TfidfVectorizer(analyzer=terms, sublinear_tf=True, dtype=np.float32)
        self.vectors = sparse.csr_array(self._weights.fit_transform(texts))

    def __call__(self, texts: Sequence[str]) -> sparse.csr_array:
        """Other texts' vectors. Each is shorter than 1 by as much as its terms are unknown."""
        known = self._weights.vocabulary_
        shares = [np.mean([term in known for term in terms(text)]) for text in texts]
        return sparse.diags_array(np.sqrt(shares, dtype=np.float32)) @ sparse.csr_array(
            self._weights.transform(texts)
        )


def nearest(asked: Any, stored: Any, count: int) -> tuple[np.ndarray, np.ndarray]:
    """[asked, count] twice: the most similar stored rows, best first, and their cosines."""
    columns = stored.T.tocsr() if sparse.issparse(stored) else stored.T
    count = min(count, stored.shape[0])
    step, found = max(4_000_000 // stored.shape[0], 1), []
    for start in range(0, asked.shape[0], step):
        cosines = safe_sparse_dot(asked[start : start + step], columns, dense_output=True)
        best = np.argpartition(-cosines, count - 1, axis=1)[:, :count]
        best = np.take_along_axis(best, np.argsort(-np.take_along_axis(cosines, best, 1)), 1)
        found.append((best, np.take_along_axis(cosines, best, 1)))
    rows, values = map(np.concatenate, zip(*found, strict=True))
    return rows, values


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")
