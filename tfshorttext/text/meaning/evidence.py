"""Sum up the differences between two texts, as reasons to doubt that they mean the same.

A difference decides only when the texts are otherwise close. `我想还款` and `我不想还款` conflict,
but two long messages can ask one thing although only one of them has a `not`.
"""

from typing import NamedTuple

import tensorflow as tf

from tfshorttext.text.meaning.differences import Side, compare
from tfshorttext.text.meaning.reading import Reader, Words
from tfshorttext.text.meaning.word_lists import Part

_WORTH_OF_A_REWORDING = 0.2
# More leftover words than this are another sentence, and no replacement.
_MOST_REPLACED = 4


class Evidence(NamedTuple):
    """Each is [batch] and float32."""

    # The share of each text's meaning that the other has too.
    covered_a: tf.Tensor
    covered_b: tf.Tensor
    # 1 or 0, as in `Differences`.
    reversed: tf.Tensor
    other_member: tf.Tensor
    other_question: tf.Tensor
    # How much differs apart from those, in content words.
    distance: tf.Tensor
    # How many content words of each text the other lacks, and how many other words differ.
    lone_a: tf.Tensor
    lone_b: tf.Tensor
    rewording: tf.Tensor
    # 1 if the lone words begin at the same place in both texts.
    in_place: tf.Tensor
    # 0 if the texts share nothing, unless each is one word, or if the lone words of only one
    # report a trouble: `I forgot my password` asks what `reset my password` does.
    comparable: tf.Tensor
    # How many content words of the first text the second has as a synonym.
    synonyms: tf.Tensor
    # Like `rewording`, but the first text may add grammar and courtesies for free.
    recast: tf.Tensor

    def conflict(self, reach: float) -> tf.Tensor:
        """One text reverses the other or names another member, within this `distance`."""
        return (self.reversed + self.other_member > 0) & (self.distance <= reach)

    def replaced(self, rewording: int) -> tf.Tensor:
        """Each text has a word that the other lacks, with at most this much other `rewording`."""
        few = (self.lone_a * self.lone_b > 0) & (self.lone_a + self.lone_b <= _MOST_REPLACED)
        return few & (self.rewording <= rewording) & (self.comparable > 0)

    def added(self) -> tuple[tf.Tensor, tf.Tensor]:
        """Whether the first text, and whether the second, is the other with content words added."""
        in_a, in_b = self.lone_a > 0, self.lone_b > 0
        verbatim = (self.rewording == 0) & (self.comparable > 0)
        return verbatim & in_a & ~in_b, verbatim & in_b & ~in_a


def weigh(reader: Reader, a: Words, b: Words) -> tuple[Evidence, tf.Tensor, tf.Tensor]:
    """The evidence, and the keys of each text's lone words, with 0 in its other places."""
    found = compare(reader, a, b)
    lone_a, lone_b = _lone(found.a), _lone(found.b)
    covered_a, covered_b = _covered(found.a), _covered(found.b)
    rewording = _total(found.a.reworded & ~lone_a) + _total(found.b.reworded & ~lone_b)
    synonyms = _total(found.a.reworded & (found.a.weight == 1) & ~lone_a)
    light = (found.a.weight > 0) & (found.a.weight < 1) & (found.a.covered < 1)
    shares = tf.reduce_any((a.key != 0) & ~a.has(Part.SYMBOL) & ~found.a.reworded, axis=1)
    shares |= covered_a * covered_b > 0
    shares |= _total(a.key != 0) * _total(b.key != 0) == 1
    evidence = Evidence(
        covered_a,
        covered_b,
        found.reversed,
        found.other_member,
        found.other_question,
        _unexplained(found.a) + _unexplained(found.b) + _WORTH_OF_A_REWORDING * rewording,
        _total(lone_a),
        _total(lone_b),
        rewording,
        _words_before(a, lone_a) == _words_before(b, lone_b),
        shares & (_reports_trouble(a, lone_a) == _reports_trouble(b, lone_b)),
        synonyms,
        synonyms + _total(light) + _total(found.b.reworded & ~lone_b),
    )
    evidence = Evidence._make(tf.cast(own, tf.float32) for own in evidence)
    return evidence, tf.where(lone_a, a.key, 0), tf.where(lone_b, b.key, 0)


def _lone(side: Side) -> tf.Tensor:
    return (side.weight == 1) & ((side.covered < 1) | side.conflicts)


def _covered(side: Side) -> tf.Tensor:
    shared = tf.where(side.conflicts, 0.0, side.weight * side.covered)
    # A question word alone is not much to have in common.
    return _total(shared) / tf.maximum(_total(side.weight), 1.0)


def _unexplained(side: Side) -> tf.Tensor:
    return _total(tf.where(side.conflicts, 0.0, side.weight * (1 - side.covered)))


def _words_before(words: Words, lone: tf.Tensor) -> tf.Tensor:
    before = tf.cumsum(tf.cast(lone, tf.int32), axis=1) == 0
    return _total(before & (words.key != 0) & ~words.has(Part.SYMBOL))


def _reports_trouble(words: Words, lone: tf.Tensor) -> tf.Tensor:
    return tf.reduce_any(lone & words.has(Part.NEGATIVE), axis=1)


def _total(values: tf.Tensor) -> tf.Tensor:
    return tf.reduce_sum(tf.cast(values, tf.float32), axis=1)
