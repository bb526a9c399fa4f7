"""The knowledge base's side of retrieval, as plain arrays that are computed once."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from tfshorttext.tasks.faq.describing import Context, IndexedQuestion, encoded
from tfshorttext.training.inference import Arrays

# What a token, a pair of tokens and a stem count for.
TERM_WEIGHTS = np.array([1.0, 0.5, 1.0], np.float32)
# How far a vector moves to the centre of its paraphrases, so that an odd wording attracts less.
PULL, PULL_IN_FORMAT_1 = 0.85, 0.5
# An answer's text counts for this much of a wording, if its cosine with its own questions is
# this far above that with all of them. A code such as `A17` then counts for next to nothing.
_WORTH_OF_AN_ANSWER, _ON_TOPIC = 0.8, 0.15
# Ends every sorted array, so that a binary search always lands on an entry.
_LAST = np.iinfo(np.int64).max
# A direction that holds 1/60 of the vectors' energy is damped to 0.71 of its length.
_DAMPING = 60
_CLOSEST_BY_CHANCE = 10


def build_index(entries: Sequence[IndexedQuestion], context: Context, pull: float = PULL) -> Arrays:
    questions, listed, text_keys, terms, words = zip(*(e.question for e in entries), strict=True)
    # Questions with no answer are no paraphrases of each other, so each has a number of its own.
    groups = [(entry.answer, 0 if entry.answer else at) for at, entry in enumerate(entries)]
    numbers: dict[tuple[str, int], int] = {}
    answer_of = np.array([numbers.setdefault(group, len(numbers)) for group in groups])
    read = {
        at: context.answers[text] for (text, _), at in numbers.items() if text in context.answers
    }

    vectors = np.array(listed)
    centres = _centres(vectors, answer_of, {at: own.vector for at, own in read.items()})
    blended = (1 - pull) * vectors + pull * centres[answer_of]
    chance = np.sort(blended @ context.everyday.T, axis=1)[:, -_CLOSEST_BY_CHANCE:]
    order = np.argsort(text_keys)
    return {
        "questions": encoded(questions),
        "answers": encoded(answer for answer, _ in numbers),
        "answer_of": answer_of,
        "vectors": blended,
        # A vague entry is close to every message, so each has its own level to rise above.
        "chance": chance.mean(axis=1),
        "damping": _damping(blended),
        # The last row is the padding.
        "words": np.pad(np.concatenate(words), [(0, 1), (0, 0)]),
        "word_starts": np.cumsum([0, *map(len, words)]),
        "text_keys": np.append(np.array(text_keys)[order], _LAST),
        "text_entries": np.append(order, 0),
        **_inverted(
            [*terms, *(own.terms for own in read.values())], [*answer_of, *read], len(terms)
        ),
    }


def centroids(vectors: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each group's mean direction."""
    members = csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))))
    sums = members @ vectors
    return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-6)


def _centres(vectors: np.ndarray, answer_of: np.ndarray, read: dict[int, np.ndarray]) -> np.ndarray:
    """The direction of each answer's questions, together with its text if that was `read`."""
    centres = centroids(vectors, answer_of)
    if not read:
        return centres
    texts, numbers = np.array(list(read.values())), list(read)
    lead = np.sum(texts * (centres[numbers] - centres.mean(axis=0)), axis=1, keepdims=True)
    texts *= _WORTH_OF_AN_ANSWER * np.clip(lead / _ON_TOPIC, 0, 1)
    return centroids(np.concatenate([vectors, texts]), np.append(answer_of, numbers))


def _damping(vectors: np.ndarray) -> np.ndarray:
    """A matrix that shortens each direction by how much of the base lies along it.

    All of a shop's questions are about shopping, and what tells them apart is the remainder.
    """
    energies, directions = np.linalg.eigh(vectors.T @ vectors / len(vectors))
    return (directions / np.sqrt(1 + _DAMPING * np.maximum(energies, 0))).astype(np.float32)


def _inverted(text_terms: Sequence[np.ndarray], answer_of: Sequence[int], size: int) -> Arrays:
    """TF-IDF postings. Each is `term * size + entry`, so one search finds a term in an entry.

    The first `size` texts are the questions, and the rest are answers. An answer's postings are
    the sum of its own and its questions'.
    """
    keys, kinds = np.concatenate(text_terms, axis=1)
    texts = np.repeat(np.arange(len(text_terms)), [own.shape[1] for own in text_terms])
    terms, term_of, counts = np.unique(keys, return_inverse=True, return_counts=True)
    rarity = np.log1p(size / np.append(counts, 1)).astype(np.float32)
    weights = rarity[term_of] * TERM_WEIGHTS[kinds]
    weights /= np.sqrt(np.bincount(texts, weights**2))[texts].astype(np.float32)
    joint, places = np.unique(term_of * size + np.array(answer_of)[texts], return_inverse=True)
    sums = np.bincount(places, weights, len(joint))
    lengths = np.sqrt(np.bincount(joint % size, sums**2))[joint % size]
    postings = (term_of * size + texts)[texts < size]
    order = np.argsort(postings)
    return {
        "answer_postings": np.append(joint, _LAST),
        "answer_weights": np.append(sums / lengths, 0).astype(np.float32),
        "terms": np.append(terms, _LAST),
        "rarity": rarity,
        "term_starts": np.searchsorted(postings[order], np.arange(len(terms) + 2) * size),
        "postings": np.append(postings[order], _LAST),
        "posting_weights": np.append(weights[order], np.float32(0)),
    }
