"""A message loses the labels of what it turns down, and keeps those of its other clauses."""

import logging
from collections.abc import Callable, Sequence

import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Example
from tfshorttext.tasks.classification.refusals import is_learnt, with_readings
from tfshorttext.tasks.multilabel.scorer import label_flags
from tfshorttext.tasks.multilabel.thresholds import Thresholds
from tfshorttext.text.negation import Refusals, find_refusals

log = logging.getLogger("tfshorttext")

_ROWS_SEARCHED, _ROWS_TRIED = 20_000, 40
# Labels name topics, not requests, if this many refusing rows, and this share of them, keep theirs.
_KEEPING_ROWS, _KEEPING_SHARE = 3, 0.1


def heed(scores: tf.Tensor, known: tf.Tensor, refusals: Refusals) -> tf.Tensor:
    """From the scores of `with_readings`, [texts, nodes]."""
    count = tf.size(refusals.rows)
    sizes = [tf.shape(scores)[0] - 2 * count, count, count]
    whole, affirmed, rest = tf.split(scores, sizes)
    rest = tf.where(tf.split(known, sizes)[2][:, None], rest, 0.0)
    own = tf.gather(whole, refusals.rows)
    kept = tf.maximum(rest, tf.where(is_learnt(own, affirmed), own, 0.0))
    return tf.tensor_scatter_nd_update(whole, refusals.rows[:, None], kept)


def labels_are_requests(
    rows: Sequence[Example],
    score: Callable[[tf.Tensor], tuple[tf.Tensor, tf.Tensor]],
    thresholds: Thresholds,
) -> bool:
    """False where the training rows give a refusal the labels of what it refuses.

    `score` gives texts' scores, and whether each could be read.
    """
    found = find_refusals(tf.constant([row.text for row in rows[:_ROWS_SEARCHED]])).rows
    refusing = [rows[index] for index in found.numpy()[:_ROWS_TRIED]]
    if len(refusing) < _KEEPING_ROWS:
        return True
    texts = tf.constant([row.text for row in refusing])
    refusals = find_refusals(texts)
    scores, known = score(with_readings(texts, refusals))
    before, after = (
        np.asarray(own) >= thresholds.cuts
        for own in (scores[: len(refusing)], heed(scores, known, refusals))
    )
    keeping = (label_flags(refusing, thresholds.tree) & before & ~after).any(axis=1).sum()
    if keeping < max(_KEEPING_ROWS, _KEEPING_SHARE * len(refusing)):
        return True
    log.info(f"{keeping} training rows keep the label of what they refuse, so new messages do too.")
    return False
