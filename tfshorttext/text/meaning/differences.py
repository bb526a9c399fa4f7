"""Align the words of two texts, and find what is left over on each side."""

from typing import NamedTuple

import tensorflow as tf

from tfshorttext.text.meaning.reading import Reader, Words
from tfshorttext.text.meaning.roles import roles_swapped
from tfshorttext.text.meaning.word_lists import QUESTION_KINDS, Part, Relation

_LIGHT_WEIGHT = 0.3
_LIGHT = Part.LIGHT | Part.TARGET | QUESTION_KINDS
_IMPLIES_NOT = Part.NEGATIVE | Part.UNDOING | Part.FREE
_WEIGHTLESS = Part.FILLER | Part.SYMBOL | Part.JOINER | Part.SOURCE | Part.COMPARISON
_WEIGHTLESS |= Part.PASSIVE | Part.WHICH


class Side(NamedTuple):
    """One text's words, as [batch, words]."""

    # 1 for a content word, less for a light one, and 0 for grammar and padding.
    weight: tf.Tensor
    # 1 if the other text has the word or a synonym, and between 0 and 1 if it has a part of it.
    covered: tf.Tensor
    # Whether the word is one side of a conflict.
    conflicts: tf.Tensor
    # Whether it is a word, of any weight, that the other text does not have as it stands.
    reworded: tf.Tensor


class Differences(NamedTuple):
    """The flags are [batch]."""

    a: Side
    b: Side
    # One says yes where the other says no, by a negation, an opposite or swapped roles.
    reversed: tf.Tensor
    # They name different numbers, or different members of a listed class.
    other_member: tf.Tensor
    # One asks why, say, and the other when.
    other_question: tf.Tensor


def compare(reader: Reader, a: Words, b: Words) -> Differences:
    """Swapping `a` and `b` swaps the two sides, and changes nothing else."""
    equal, weight_a, weight_b = _equal(a.key, b.key), weights(a), weights(b)
    denies_a, denies_b = _any(a.has(Part.NEGATED)), _any(b.has(Part.NEGATED))
    free = _both(a.key != 0, b.key != 0) & _unmatched(equal)
    relation = _relation(reader, a, b)
    same = equal | free & (relation == Relation.SYNONYM)
    free &= _unmatched(same & _both(weight_a > 0, weight_b > 0))

    opposite = free & (relation == Relation.OPPOSITE)
    numbers = _both(a.has(Part.NUMBER), b.has(Part.NUMBER)) & ~_equal(a.first, b.first)
    member = free & ~same & (numbers | (relation == Relation.SIBLING))
    in_conflict = opposite | member
    is_opposite = tf.reduce_any(opposite, axis=(1, 2))

    # An opposite or a word such as `fail` cancels a negation: 不成功 says what 失败 does.
    negated = denies_a ^ denies_b
    lone_a, lone_b = (~tf.reduce_any(same, axis=axis) for axis in (2, 1))
    implied_a = a.has(_IMPLIES_NOT) & lone_a & (denies_b & negated)[:, None]
    implied_b = b.has(_IMPLIES_NOT) & lone_b & (denies_a & negated)[:, None]
    negated &= is_opposite | ~(_any(implied_a) | _any(implied_b))
    undone = _undoes(a, lone_a, weight_b, lone_b) ^ _undoes(b, lone_b, weight_a, lone_a)
    negated |= undone & ~denies_a & ~denies_b & ~is_opposite
    swapped = roles_swapped(a, b, same | opposite, weight_a, weight_b)
    compared = _any(a.has(Part.COMPARISON)) & _any(b.has(Part.COMPARISON))
    reversed_ = tf.where(compared, negated ^ is_opposite ^ swapped, negated ^ is_opposite | swapped)

    cancelled = in_conflict & opposite & ~reversed_[:, None, None]
    same |= cancelled
    in_conflict &= ~cancelled
    side_a, side_b = [
        Side(
            tf.where(implied, 0.0, weight),
            tf.maximum(tf.cast(tf.reduce_any(same, axis), tf.float32), _overlap(own, other, lone)),
            tf.reduce_any(in_conflict, axis),
            (own.key != 0) & ~own.has(Part.SYMBOL) & ~tf.reduce_any(equal, axis),
        )
        for own, weight, other, lone, implied, axis in (
            (a, weight_a, b, lone_b, implied_a, 2),
            (b, weight_b, a, lone_a, implied_b, 1),
        )
    ]
    return Differences(
        side_a, side_b, reversed_, tf.reduce_any(member, (1, 2)), _other_question(a, b)
    )


def weights(words: Words) -> tf.Tensor:
    weight = tf.where(words.has(_LIGHT), _LIGHT_WEIGHT, 1.0)
    return tf.where(words.has(_WEIGHTLESS) | (words.key == 0), 0.0, weight)


def lacks_content(words: Words) -> tf.Tensor:
    """Flags for the texts that have no content word, such as 你好."""
    return tf.reduce_max(weights(words), axis=1) < 1


def _relation(reader: Reader, a: Words, b: Words) -> tf.Tensor:
    """As listed, or else as the halves that differ are: 转入 and 转出, `upload` and `download`."""
    built = tf.maximum(
        tf.where(_equal(a.rest, b.rest), reader.relate(a.first, b.first), 0),
        tf.where(_equal(a.body, b.body), reader.relate(a.last, b.last), 0),
    )
    prefixed = _equal(a.rest, b.key) & a.has(Part.REVERSED)[:, :, None]
    prefixed |= _equal(a.key, b.rest) & b.has(Part.REVERSED)[:, None]
    prefixed |= _equal(a.rest, b.rest) & ~a.has(Part.HAN)[:, :, None]
    listed = reader.relate(a.key, b.key)
    return tf.where(listed > 0, listed, tf.where(prefixed, int(Relation.OPPOSITE), built))


def _undoes(own: Words, lone: tf.Tensor, weight: tf.Tensor, others_lone: tf.Tensor) -> tf.Tensor:
    """Whether `own` adds a word such as `cancel`, in the place of nothing."""
    return _any(own.has(Part.UNDOING) & lone) & ~_any(others_lone & (weight == 1))


def _overlap(own: Words, other: Words, unmatched: tf.Tensor) -> tf.Tensor:
    """How many of a Chinese word's two ends are among the other text's leftover words."""
    ends = tf.concat([tf.where(unmatched, end, 0) for end in (other.first, other.last)], axis=1)
    found = [tf.reduce_any(_equal(end, ends), axis=2) for end in (own.first, own.last)]
    return tf.reduce_mean(tf.cast(tf.stack(found) & own.has(Part.HAN), tf.float32), axis=0)


def _other_question(a: Words, b: Words) -> tf.Tensor:
    bits = [int(kind | Part.RECKONING if kind is Part.AMOUNT else kind) for kind in QUESTION_KINDS]
    asked_a, asked_b = (
        tf.reduce_any(tf.bitwise.bitwise_and(own.part[..., None], bits) != 0, axis=1)
        for own in (a, b)
    )
    return _any(asked_a) & _any(asked_b) & ~_any(asked_a & asked_b)


def _equal(a: tf.Tensor, b: tf.Tensor) -> tf.Tensor:
    return (a[:, :, None] == b[:, None]) & (a != 0)[:, :, None]


def _both(a: tf.Tensor, b: tf.Tensor) -> tf.Tensor:
    return a[:, :, None] & b[:, None]


def _unmatched(links: tf.Tensor) -> tf.Tensor:
    return _both(~tf.reduce_any(links, axis=2), ~tf.reduce_any(links, axis=1))


def _any(flags: tf.Tensor) -> tf.Tensor:
    return tf.reduce_any(flags, axis=1)
