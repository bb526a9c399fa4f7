"""From tag scores to slots in the caller's own text, as TensorFlow ops."""

from collections.abc import Sequence

import numpy as np
import tensorflow as tf

from tfshorttext.tasks.slots.best_path import at_tags
from tfshorttext.text.branches import seldom
from tfshorttext.text.tokens import Tokens, compact, shift_left
from tfshorttext.training.table import Batch

_FORBIDDEN = -1e4
_BYTES_PER_CODE_POINT = 4


def decode_slots(
    tags: tf.Tensor,
    marginals: tf.Tensor,
    text: tf.Tensor,
    tokens: Tokens,
    slots: Sequence[str],
    roles: Sequence[str] = (),
) -> Batch:
    """The slots of each text, left to right. Rows are padded with "" and 0.

    `roles` has one for each of `slots`.
    """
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
        "slot_confidences": _confidences(marginals, tags, tokens.mask, len(slots)),
    }


def span_edges(tags: tf.Tensor, slots: int) -> tuple[tf.Tensor, tf.Tensor]:
    """Flags for the tokens that begin a slot, and for those that end one."""
    return (tags > 0) & (tags <= slots), (tags > 0) & (shift_left(tags) <= slots)


def tagged_spans(tags: np.ndarray, slots: int) -> set[tuple[int, ...]]:
    """Each slot's row, first and last token, and tag."""
    firsts, lasts = (np.asarray(flags) for flags in span_edges(tags, slots))
    return set(zip(*firsts.nonzero(), lasts.nonzero()[1], tags[firsts], strict=True))


def constrained(scores: tf.Tensor, tokens: Tokens, breaks: tf.Tensor) -> tf.Tensor:
    """Tag scores under which no slot runs on into a token that `breaks` flags.

    ㈱ is three tokens. Only the first may begin a slot, so that slots never overlap.
    """
    continues = (tokens.starts < tf.pad(tokens.ends, [[0, 0], [1, 0]])[:, :-1]) & tokens.mask

    def forbid() -> tf.Tensor:
        tags, slots = tf.range(scores.shape[2]), scores.shape[2] // 2
        forbidden = continues[..., None] & (tags > 0) & (tags <= slots)
        forbidden |= breaks[..., None] & (tags > slots)
        return tf.where(forbidden, _FORBIDDEN, scores)

    return seldom(tf.reduce_any(continues | breaks), forbid, scores)


def _confidences(marginals: tf.Tensor, tags: tf.Tensor, mask: tf.Tensor, slots: int) -> tf.Tensor:
    """The lowest among the probabilities of a slot's tags and that of its ending where it does."""
    firsts, lasts = span_edges(tags, slots)
    inside = tf.pad(tf.where(firsts, tags + slots, tags), [[0, 0], [1, 0]])[:, :-1]
    goes_on = shift_left(tf.where(mask, at_tags(marginals, inside), 0.0))
    chances = at_tags(marginals, tags)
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
