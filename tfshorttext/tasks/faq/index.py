"""The knowledge base's side of retrieval, as plain arrays that are computed once."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tfshorttext.data.examples import Example, has_answer
from tfshorttext.training.inference import Arrays
from tfshorttext.training.progress import progress_bar

# What a token, a pair of tokens and a stem count for.
TERM_WEIGHTS = np.array([1.0, 0.5, 1.0], np.float32)
# How far a vector moves to the centre of its paraphrases, so that an odd wording attracts less.
PULL, PULL_IN_FORMAT_1 = 0.85, 0.5
# Ends every sorted array, so that a binary search always lands on an entry.
_LAST = np.iinfo(np.int64).max
_CHUNK = 128
# A direction that holds 1/60 of the vectors' energy is damped to 0.71 of its length.
_DAMPING = 60


class IndexedQuestion(NamedTuple):
    question: str
    answer: str
    vector: np.ndarray
    text_key: int
    # [2, terms]: each term's key, and its place in `TERM_WEIGHTS`.
    terms: np.ndarray
    # [words, fields]: its packed `Words`. Format 1 has none.
    words: np.ndarray


def stored_answer(row: Example) -> str:
    """Empty for a question that must not be answered."""
    return (has_answer(row) and row.answer) or ""


def describe_entries(
    rows: Sequence[Example], describe: Callable[[list[bytes]], Arrays]
) -> list[IndexedQuestion]:
    """`describe` gives the `vector`, `terms`, `text_key` and `words` of a batch of texts."""
    answers = {row.text: stored_answer(row) for row in rows}
    # Sorting by length keeps the padding small.
    questions, entries = sorted(answers, key=len), []
    with progress_bar("Indexing", len(questions), "question") as bar:
        for start in range(0, len(questions), _CHUNK):
            chunk = questions[start : start + _CHUNK]
            found = describe(_encoded(chunk).tolist())
            packed = found.get("words", np.zeros((len(chunk), 0, 1), np.int32))
            columns = chunk, found["vector"], found["text_key"], found["terms"], packed
            for question, vector, key, terms, words in zip(*columns, strict=True):
                places = np.nonzero(terms)
                own = np.array([terms[places], places[1]]), words[words[:, 0] != 0]
                entries.append(IndexedQuestion(question, answers[question], vector, key, *own))
            bar.update(len(chunk))
    return entries


def build_index(entries: Sequence[IndexedQuestion], pull: float = PULL) -> Arrays:
    questions, answers, vectors, text_keys, terms, words = zip(*entries, strict=True)
    # Questions with no answer are no paraphrases of each other, so each has a number of its own.
    groups = [(answer, 0 if answer else place) for place, answer in enumerate(answers)]
    numbers: dict[tuple[str, int], int] = {}
    answer_of = np.array([numbers.setdefault(group, len(numbers)) for group in groups])
    blended = _blend_with_answer(np.array(vectors), answer_of, pull)
    order = np.argsort(text_keys)
    return {
        "questions": _encoded(questions),
        "answers": _encoded(answer for answer, _ in numbers),
        "answer_of": answer_of,
        "vectors": blended,
        "damping": _damping(blended),
        # The last row is the padding.
        "words": np.pad(np.concatenate(words), [(0, 1), (0, 0)]),
        "word_starts": np.cumsum([0, *map(len, words)]),
        "text_keys": np.append(np.array(text_keys)[order], _LAST),
        "text_entries": np.append(order, 0),
        **_inverted(terms, answer_of),
    }


def centroids(vectors: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each group's mean direction."""
    members = csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))))
    sums = members @ vectors
    return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-6)


def _blend_with_answer(vectors: np.ndarray, answer_of: np.ndarray, pull: float) -> np.ndarray:
    return (1 - pull) * vectors + pull * centroids(vectors, answer_of)[answer_of]


def _damping(vectors: np.ndarray) -> np.ndarray:
    """A matrix that shortens each direction by how much of the base lies along it.

    All of a shop's questions are about shopping, and what tells them apart is the remainder.
    """
    energies, directions = np.linalg.eigh(vectors.T @ vectors / len(vectors))
    return (directions / np.sqrt(1 + _DAMPING * np.maximum(energies, 0))).astype(np.float32)


def _inverted(entry_terms: Sequence[np.ndarray], answer_of: np.ndarray) -> Arrays:
    """TF-IDF postings. Each is `term * size + entry`, so one search finds a term in an entry.

    An answer's postings are the sum of its questions'.
    """
    size, (keys, kinds) = len(entry_terms), np.concatenate(entry_terms, axis=1)
    entries = np.repeat(np.arange(size), [own.shape[1] for own in entry_terms])
    terms, term_of, counts = np.unique(keys, return_inverse=True, return_counts=True)
    rarity = np.log1p(size / np.append(counts, 1)).astype(np.float32)
    weights = rarity[term_of] * TERM_WEIGHTS[kinds]
    weights /= np.sqrt(np.bincount(entries, weights**2, size))[entries].astype(np.float32)
    order = np.argsort(term_of * size + entries)
    joint, places = np.unique(term_of * size + answer_of[entries], return_inverse=True)
    sums = np.bincount(places, weights, len(joint))
    lengths = np.sqrt(np.bincount(joint % size, sums**2))[joint % size]
    return {
        "answer_postings": np.append(joint, _LAST),
        "answer_weights": np.append(sums / lengths, 0).astype(np.float32),
        "terms": np.append(terms, _LAST),
        "rarity": rarity,
        "term_starts": np.cumsum([0, *counts, 0]),
        "postings": np.append((term_of * size + entries)[order], _LAST),
        "posting_weights": np.append(weights[order], np.float32(0)),
    }


def _encoded(texts: Iterable[str]) -> np.ndarray:
    return np.array([text.encode(errors="replace") for text in texts], object)
