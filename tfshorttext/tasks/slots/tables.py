"""Labelled rows as a table of features and tags."""

from collections.abc import Sequence
from typing import get_args

import numpy as np
import tensorflow as tf

from tfshorttext.models.tagger_parts import Feature
from tfshorttext.tasks.slots.features import Features
from tfshorttext.tasks.slots.kinds import Kind
from tfshorttext.tasks.slots.variation import Varied
from tfshorttext.text.lexicon import LONGEST_ENTRY, listing
from tfshorttext.text.tokens import Tokens
from tfshorttext.training.table import Batch, Table

# These have one entry for each token, even where the last entries are 0.
_GUIDES = dict.fromkeys([*get_args(Feature), "added_marks", "firsts", "tags"], "ids")


def tagged_table(rows: Sequence[Varied], features: Features, kinds: Sequence[Kind]) -> Table:
    """Tags are O, then each kind's B, then each kind's I. A span covers the tokens it touches."""
    begin_tags = {kind: 1 + index for index, kind in enumerate(kinds)}
    # A dev row may give a slot a role that training never did.
    other_roles = {kind.name: tag for kind, tag in begin_tags.items()}
    width = max(max(len(row.spans), len(listed), 1) for row, listed in rows)
    spans, ranges = (
        np.zeros((len(rows), width, 3), np.int32),
        np.zeros((len(rows), width, 2), np.int32),
    )
    listings = np.full((len(rows), width), "", object)
    for index, (row, listed) in enumerate(rows):
        for place, span in enumerate(row.spans):
            tag = begin_tags.get(Kind(span.name, span.role)) or other_roles.get(span.name, 0)
            spans[index, place] = span.start, span.end, tag
        for place, (start, end, lexicons) in enumerate(listed):
            ranges[index, place], listings[index, place] = (start, end), listing(lexicons)

    def columns(text: tf.Tensor, intent: tf.Tensor, spans: tf.Tensor, *listed: tf.Tensor) -> Batch:
        tokens, found = features.read(text)[0], None
        if features.lexicons is not None:
            found = _overwrite(features.lexicons(tokens), tokens, *listed)
        extra = {"intent": features.intents(intent), "tags": _tags(tokens, spans, len(kinds))}
        return features(text, tokens, found) | extra

    texts, intents = [row.text for row, _ in rows], [row.label or "" for row, _ in rows]
    return Table.of(columns, texts, intents, spans, ranges, listings, guides=_GUIDES)


def _touched(tokens: Tokens, ranges: tf.Tensor) -> tf.Tensor:
    """[batch, ranges, length]."""
    starts, ends = ranges[:, :, :1], ranges[:, :, 1:2]
    return (tokens.starts[:, None] < ends) & (tokens.ends[:, None] > starts)


def _tags(tokens: Tokens, spans: tf.Tensor, slots: int) -> tf.Tensor:
    numbers = tf.range(1, tf.shape(spans)[1] + 1)[:, None]
    owner = tf.reduce_max(tf.where(_touched(tokens, spans), numbers, 0), axis=1)
    begin = tf.gather(tf.pad(spans[:, :, 2], [[0, 0], [1, 0]]), owner, batch_dims=1)
    inside = (begin > 0) & (owner == tf.pad(owner, [[0, 0], [1, 0]])[:, :-1])
    return tf.where(inside, begin + slots, begin)


def _overwrite(
    found: tf.Tensor, tokens: Tokens, ranges: tf.Tensor, listings: tf.Tensor
) -> tf.Tensor:
    touched = tf.cast(_touched(tokens, ranges), tf.int64)
    sizes = tf.reduce_sum(touched, axis=2)
    at = tf.where((sizes > 0) & (sizes <= LONGEST_ENTRY))
    first, size = tf.gather_nd(tf.argmax(touched, axis=2), at), tf.gather_nd(sizes, at)
    cells = tf.stack([at[:, 0], first, size - 1], axis=1)
    return tf.tensor_scatter_nd_update(found, cells, tf.gather_nd(listings, at))
