"""Whether two texts give the same words each other's roles, as in 张三转给李四 and 李四转给张三."""

import tensorflow as tf

from tfshorttext.text.meaning.reading import Words
from tfshorttext.text.meaning.word_lists import Part

_DIRECTED = Part.SOURCE | Part.TARGET | Part.COMPARISON


def roles_swapped(
    a: Words, b: Words, links: tf.Tensor, weight_a: tf.Tensor, weight_b: tf.Tensor
) -> tf.Tensor:
    """`links`, [batch, words of a, words of b], marks the words that correspond."""
    # A repeated word is linked to the occurrence that is as far from the end.
    counts = tf.cast(links, tf.int32)
    links &= tf.cumsum(counts, axis=1, reverse=True) == tf.cumsum(counts, axis=2, reverse=True)
    turned = _turned(a, b, links) | _turned(b, a, tf.transpose(links, [0, 2, 1]))
    passive_a, passive_b = (tf.reduce_any(own.has(Part.PASSIVE), axis=1) for own in (a, b))
    role_a, role_b = _roles(a, weight_a), _roles(b, weight_b)
    crossed = links & (role_a[:, :, None] * role_b[:, None] < 0)
    same_source = tf.reduce_any(links & (role_a[:, :, None] + role_b[:, None] == -2), axis=(1, 2))
    return tf.reduce_any(crossed, axis=(1, 2)) | turned & (passive_a == passive_b) & ~same_source


def _turned(a: Words, b: Words, links: tf.Tensor) -> tf.Tensor:
    """Whether two words have changed sides around a third, within one clause of each text."""
    linked = tf.reduce_any(links, axis=2)
    there = tf.argmax(tf.cast(links, tf.int32), axis=2, output_type=tf.int32)
    here = tf.range(tf.shape(there)[1])
    clause_a, clause_b = (tf.cumsum(tf.cast(w.has(Part.JOINER), tf.int32), axis=1) for w in (a, b))
    clause_b = tf.gather(clause_b, there, batch_dims=1)
    # Axis 1 is the word in the middle, and axis 2 is one that may have moved.
    actors = linked & (
        a.has(Part.PERSON) | ~a.has(Part.FILLER | Part.SYMBOL | Part.JOINER | _DIRECTED)
    )
    near = (clause_a[:, :, None] == clause_a[:, None]) & (clause_b[:, :, None] == clause_b[:, None])
    was_before, is_before = here < here[:, None], there[:, None] < there[:, :, None]
    moved = near & actors[:, None] & (was_before != is_before)
    around = tf.reduce_any(moved & was_before, axis=2) & tf.reduce_any(moved & is_before, axis=2)
    # Around a plain word, a paraphrase turns too, but then it needs other grammar words:
    # `password reset link`, `link to reset the password`.
    sizes = [tf.math.count_nonzero((w.key != 0) & ~w.has(Part.SYMBOL), axis=1) for w in (a, b)]
    middles = a.has(_DIRECTED) | (sizes[0] == sizes[1])[:, None] & ~a.has(Part.JOINER)
    return tf.reduce_any(around & linked & middles, axis=1)


def _roles(words: Words, weight: tf.Tensor) -> tf.Tensor:
    """-1 for the first content word after `from`, 1 for that after `to`, and otherwise 0."""
    marks = tf.cast(words.has(Part.TARGET), tf.int32) - tf.cast(words.has(Part.SOURCE), tf.int32)
    content = (weight == 1) & (marks == 0)
    stretch = tf.cumsum(tf.cast(content, tf.int32), axis=1, exclusive=True)
    before = tf.where(stretch[:, :, None] == stretch[:, None], marks[:, None], 0)
    return tf.where(content, tf.sign(tf.reduce_sum(before, axis=2)), 0)
