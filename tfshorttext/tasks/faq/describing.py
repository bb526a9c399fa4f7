"""Read a knowledge base's texts once, for the index."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tfshorttext.data.everyday import everyday_messages
from tfshorttext.data.examples import Example, Examples, has_answer
from tfshorttext.text.language import language_of
from tfshorttext.training.inference import Arrays
from tfshorttext.training.progress import progress_bar

# Gives the `vector`, `terms`, `text_key` and `words` of a batch of texts.
Describe = Callable[[list[bytes]], Arrays]

_CHUNK = 128
# An answer's text adds little to more wordings than this, and its opening says what it is about.
_FEW_WORDINGS, _OPENING = 3, 200


class Description(NamedTuple):
    text: str
    vector: np.ndarray
    text_key: int
    # [2, terms]: each term's key, and its place in `TERM_WEIGHTS`.
    terms: np.ndarray
    # [words, fields]: its packed `Words`. Format 1 has none.
    words: np.ndarray


class IndexedQuestion(NamedTuple):
    question: Description
    answer: str


class Context(NamedTuple):
    """What the index knows besides the questions."""

    answers: dict[str, Description]
    # [messages, width]: the vectors of messages on other topics.
    everyday: np.ndarray


def stored_answer(row: Example) -> str:
    """Empty for a question that must not be answered."""
    return (has_answer(row) and row.answer) or ""


def describe_entries(rows: Sequence[Example], describe: Describe) -> list[IndexedQuestion]:
    answers = {row.text: stored_answer(row) for row in rows}
    found = _described(answers, describe, "question")
    return [IndexedQuestion(question, answers[question.text]) for question in found]


def describe_context(knowledge: Examples, describe: Describe) -> Context:
    wordings = Counter(row.answer or "" for row in knowledge.rows if has_answer(row))
    openings = {text: _opening(text) for text, count in wordings.items() if count <= _FEW_WORDINGS}
    everyday = everyday_messages(language_of(knowledge))
    found = {own.text: own for own in _described([*openings.values(), *everyday], describe, "text")}
    return Context(
        {answer: found[opening] for answer, opening in openings.items()},
        np.array([found[text].vector for text in everyday]),
    )


def encoded(texts: Iterable[str]) -> np.ndarray:
    return np.array([text.encode(errors="replace") for text in texts], object)


def _opening(answer: str) -> str:
    return answer.encode(errors="replace")[:_OPENING].decode(errors="ignore")


def _described(texts: Iterable[str], describe: Describe, unit: str) -> Iterator[Description]:
    # Sorting by length keeps the padding small.
    ordered = sorted(texts, key=len)
    with progress_bar("Indexing", len(ordered), unit) as bar:
        for start in range(0, len(ordered), _CHUNK):
            chunk = ordered[start : start + _CHUNK]
            found = describe(encoded(chunk).tolist())
            packed = found.get("words", np.zeros((len(chunk), 0, 1), np.int32))
            columns = chunk, found["vector"], found["text_key"], found["terms"], packed
            for text, vector, key, terms, words in zip(*columns, strict=True):
                places = np.nonzero(terms)
                listed = np.array([terms[places], places[1]])
                yield Description(text, vector, key, listed, words[words[:, 0] != 0])
            bar.update(len(chunk))
