"""The knowledge base's side of retrieval, as plain arrays that are computed once."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tfshorttext.data.examples import Example
from tfshorttext.training.inference import Arrays
from tfshorttext.training.progress import progress_bar

# What a token, a pair of tokens and a stem count for.
TERM_WEIGHTS = np.array([1.0, 0.5, 1.0], np.float32)
# Ends every sorted array, so that a binary search always lands on an entry.
_LAST = np.iinfo(np.int64).max
_CHUNK = 128


class IndexedQuestion(NamedTuple):
    question: str
    answer: str
    vector: np.ndarray
    text_key: int
    # [2, terms]: each term's key, and its place in `TERM_WEIGHTS`.
    terms: np.ndarray


def describe_entries(
    rows: Sequence[Example], describe: Callable[[list[bytes]], Arrays]
) -> list[IndexedQuestion]:
    """`describe` gives the `vector`, `terms` and `text_key` of each text in a batch."""
    answers = {row.text: row.answer or "" for row in rows}
    # Sorting by length keeps the padding small.
    questions, entries = sorted(answers, key=len), []
    with progress_bar("Indexing", len(questions), "question") as bar:
        for start in range(0, len(questions), _CHUNK):
            chunk = questions[start : start + _CHUNK]
            found = describe(_encoded(chunk).tolist())
            columns = chunk, found["vector"], found["text_key"], found["terms"]
            for question, vector, key, terms in zip(*columns, strict=True):
                places = np.nonzero(terms)
                own = np.array([terms[places], places[1]])
                entries.append(IndexedQuestion(question, answers[question], vector, key, own))
            bar.update(len(chunk))
    return entries


def build_index(entries: Sequence[IndexedQuestion]) -> Arrays:
    questions, answers, vectors, text_keys, terms = zip(*entries, strict=True)
    numbers: dict[str, int] = {}
    answer_of = np.array([numbers.setdefault(answer, len(numbers)) for answer in answers])
    order = np.argsort(text_keys)
    return {
        "questions": _encoded(questions),
        "answers": _encoded(numbers),
        "answer_of": answer_of,
        "vectors": _blend_with_answer(np.array(vectors), answer_of),
        "text_keys": np.append(np.array(text_keys)[order], _LAST),
        "text_entries": np.append(order, 0),
        **_inverted(terms),
    }


def centroids(vectors: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each group's mean direction."""
    members = csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))))
    sums = members @ vectors
    return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-6)


def _blend_with_answer(vectors: np.ndarray, answer_of: np.ndarray) -> np.ndarray:
    """Halfway to the centre of its paraphrases, so that one odd wording attracts less."""
    return (vectors + centroids(vectors, answer_of)[answer_of]) / 2


def _inverted(entry_terms: Sequence[np.ndarray]) -> Arrays:
    """TF-IDF postings. Each is `term * size + entry`, so one search finds a term in an entry."""
    size, (keys, kinds) = len(entry_terms), np.concatenate(entry_terms, axis=1)
    entries = np.repeat(np.arange(size), [own.shape[1] for own in entry_terms])
    terms, term_of, counts = np.unique(keys, return_inverse=True, return_counts=True)
    rarity = np.log1p(size / np.append(counts, 1)).astype(np.float32)
    weights = rarity[term_of] * TERM_WEIGHTS[kinds]
    weights /= np.sqrt(np.bincount(entries, weights**2, size))[entries].astype(np.float32)
    order = np.argsort(term_of * size + entries)
    return {
        "terms": np.append(terms, _LAST),
        "rarity": rarity,
        "term_starts": np.cumsum([0, *counts, 0]),
        "postings": np.append((term_of * size + entries)[order], _LAST),
        "posting_weights": np.append(weights[order], np.float32(0)),
    }


def _encoded(texts: Iterable[str]) -> np.ndarray:
    return np.array([text.encode(errors="replace") for text in texts], object)
