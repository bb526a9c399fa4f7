"""A request that is turned down is not that request: 不用开发票了 does not ask for an invoice."""

import tensorflow as tf

from tfshorttext.tasks.classification.confidence import Verdict
from tfshorttext.tasks.classification.scope import pick
from tfshorttext.text.negation import Refusals

# If the refusal makes its label's odds this many times higher, the model has learnt that refusal.
_LEARNT = 3.0
# The other clauses are often no request at all (我还要), so they must have this confidence.
_CLEAR = 0.5


def with_readings(texts: tf.Tensor, refusals: Refusals) -> tf.Tensor:
    """The texts, then each refusing one's affirmed clauses, then its other clauses."""
    return tf.concat([texts, refusals.affirmed, refusals.rest], axis=0)


def heed(verdict: Verdict, refusals: Refusals) -> Verdict:
    """From the verdicts on `with_readings`, one verdict a text.

    A text that gets the same label without its negation is answered by its other clauses, or
    flagged if they fit nothing.
    """
    count = tf.size(refusals.rows)
    sizes = [tf.size(verdict.best) - 2 * count, count, count]
    whole, affirmed, rest = map(
        Verdict._make, zip(*(tf.split(v, sizes) for v in verdict), strict=True)
    )
    own = Verdict._make(tf.gather(values, refusals.rows) for values in whole)
    ignored = (affirmed.best == own.best) & ~is_learnt(
        *(pick(v.scores, v.best) for v in (own, affirmed))
    )
    moved = ignored & ~rest.out_of_scope & (pick(rest.scores, rest.best) >= _CLEAR)
    changed = (
        tf.where(moved[:, None], rest.scores, own.scores),
        tf.where(moved, rest.best, own.best),
        tf.where(ignored, ~moved, own.out_of_scope),
    )
    at = refusals.rows[:, None]
    return Verdict._make(
        tf.tensor_scatter_nd_update(old, at, new) for old, new in zip(whole, changed, strict=True)
    )


def compared_rows(text: tf.Tensor, refusals: Refusals) -> tf.Tensor:
    """The rows of `with_readings` that are compared, and which one model must therefore read."""
    added = tf.range(2 * tf.size(refusals.rows, tf.int64)) + tf.size(text, tf.int64)
    return tf.concat([refusals.rows, added], axis=0)


def is_learnt(refused: tf.Tensor, affirmed: tf.Tensor) -> tf.Tensor:
    """Given a label's chance with the negation and without, whether the negation speaks for it."""
    own, other = (tf.minimum(chance, 0.99) for chance in (refused, affirmed))
    return own * (1 - other) >= _LEARNT * other * (1 - own)
