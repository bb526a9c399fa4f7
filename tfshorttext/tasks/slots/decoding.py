"""From tag scores to slots in the caller's own text, as TensorFlow ops."""

from collections.abc import Sequence

import tensorflow as tf

from tfshorttext.layers.lattice import Lattice
from tfshorttext.text.tokens import Tokens, compact, shift_left
from tfshorttext.training.table import Batch

_FORBIDDEN = -1e4
_BYTES_PER_CODE_POINT = 4


def decode_slots(
    crf: tf.Tensor,
    text: tf.Tensor,
    tokens: Tokens,
    slots: Sequence[str],
    bonus: tf.Tensor | float = 0.0,
    roles: Sequence[str] = (),
    breaks: tf.Tensor | None = None,
) -> Batch:
    """The slots of each text, left to right. Rows are padded with "" and 0.

    `roles` has one for each of `slots`. No slot runs on into a token that `breaks` flags.
    """
    lattice = Lattice.unpack(crf)
    scores = lattice.scores + bonus
    if breaks is not None:
        inside = tf.range(2 * len(slots) + 1) > len(slots)
        scores = tf.where(breaks[..., None] & inside, _FORBIDDEN, scores)
    lattice = _whole_characters(lattice._replace(scores=scores), tokens, len(slots))
    tags = lattice.viterbi()
    firsts, lasts = span_edges(tags, len(slots))
    starts, ends = compact(tokens.starts, firsts), compact(tokens.ends, lasts)
    kinds = compact(tags, firsts)
    return {
        "slot_count": tf.reduce_sum(tf.cast(firsts, tf.int32), axis=1),
        "slot_names": tf.gather(["", *slots], kinds),
        "slot_roles": tf.gather(["", *(roles or [""] * len(slots))], kinds),
        "slot_values": substrings(text, starts, ends),
        "slot_starts": starts,
        "slot_ends": ends,
        "slot_confidences": _confidences(lattice.marginals(), tags, len(slots)),
    }


def span_edges(tags: tf.Tensor, slots: int) -> tuple[tf.Tensor, tf.Tensor]:
    """Flags for the tokens that begin a slot, and for those that end one."""
    return (tags > 0) & (tags <= slots), (tags > 0) & (shift_left(tags) <= slots)


def _whole_characters(lattice: Lattice, tokens: Tokens, slots: int) -> Lattice:
    """㈱ is three tokens. Only the first may begin a slot, so that slots never overlap."""
    continues = tokens.starts < tf.pad(tokens.ends, [[0, 0], [1, 0]])[:, :-1]
    tags = tf.range(2 * slots + 1)
    forbidden = (continues & tokens.mask)[..., None] & (tags > 0) & (tags <= slots)
    return lattice._replace(scores=tf.where(forbidden, _FORBIDDEN, lattice.scores))


def _confidences(marginals: tf.Tensor, tags: tf.Tensor, slots: int) -> tf.Tensor:
    """The lowest among the probabilities of a slot's tags and that of its ending where it does."""
    firsts, lasts = span_edges(tags, slots)
    inside = tf.where(firsts, tags + slots, tags)
    goes_on = tf.gather(shift_left(marginals), inside, batch_dims=2)
    chances = tf.gather(marginals, tags, batch_dims=2)
    chances = tf.where(lasts, tf.minimum(chances, 1 - goes_on), chances)
    # Each token belongs to the cell of its slot's number; a token outside any belongs to none.
    numbers = tf.cumsum(tf.cast(firsts, tf.int32), axis=1)
    shown = compact(numbers, firsts)
    members = (numbers[:, None, :] == shown[:, :, None]) & (tags > 0)[:, None, :]
    lowest = tf.reduce_min(tf.where(members, chances[:, None, :], 1.0), axis=2)
    return tf.where(shown > 0, lowest, 0.0)


def substrings(text: tf.Tensor, starts: tf.Tensor, ends: tf.Tensor) -> tf.Tensor:
    read = tf.strings.substr(text, 0, tf.reduce_max(ends) * _BYTES_PER_CODE_POINT)
    # Invalid bytes become U+FFFD, as they did when the offsets were counted.
    valid = tf.strings.unicode_transcode(read, "UTF-8", "UTF-8")
    each = tf.broadcast_to(valid[:, None], tf.shape(starts))
    return tf.strings.substr(each, starts, ends - starts, "UTF8_CHAR")
