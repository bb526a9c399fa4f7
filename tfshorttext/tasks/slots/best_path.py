"""The likeliest tags of a lattice and every tag's probability, quickly.

Viterbi compares every pair of tags at every token, which costs more than the whole network. The
probabilities take only matrix products, and they rule out nearly every tag, often all but one.
"""

import tensorflow as tf

from tfshorttext.layers.lattice import Lattice
from tfshorttext.layers.masking import fill_padding
from tfshorttext.text.branches import seldom

# While a token's paths weigh this much, those that float32 rounds to nothing cannot matter.
_LEAST_WEIGHT = 1e-20
# Room for rounding, below the least probability that a tag of the best path can have.
_SLACK = 0.95


def best_path(lattice: Lattice) -> tuple[tf.Tensor, tf.Tensor]:
    """As `viterbi` and `marginals`, for rows padded at their ends, where marginals mean nothing."""
    marginals, mask = _marginals(lattice), lattice.mask
    # The best path's probability is at least exp(-entropy), and so is that of each of its tags.
    # The tokens' entropies add up to no less than that of whole paths.
    logs = tf.reduce_sum(marginals * tf.math.log(marginals + _LEAST_WEIGHT), axis=2)
    least = _SLACK * tf.exp(tf.reduce_sum(tf.where(mask, logs, 0.0), axis=1, keepdims=True))
    tags = tf.where(mask, tf.argmax(marginals, axis=2, output_type=tf.int32), 0)
    doubtful = tf.where(tf.reduce_any(mask & (1 - at_tags(marginals, tags) >= least), axis=1))

    def searched() -> tf.Tensor:
        own = _rows(lattice, doubtful)
        peaks = tf.reduce_max(fill_padding(tf.gather_nd(marginals, doubtful), own.mask), axis=1)
        possible = tf.cast(peaks >= tf.gather_nd(least, doubtful), tf.int32)
        # Each row is searched among its own likeliest tags, as many as any row needs.
        kept = tf.math.top_k(peaks, tf.reduce_max(tf.reduce_sum(possible, axis=1))).indices
        scores = tf.gather(own.scores, kept, axis=2, batch_dims=1)
        pairs = kept[:, :, None] * peaks.shape[1] + kept[:, None, :]
        moves = tf.gather(tf.reshape(own.transitions, [-1]), pairs)
        found = tf.gather(kept, Lattice(scores, moves, own.mask).viterbi(), batch_dims=1)
        return tf.tensor_scatter_nd_update(tags, doubtful, tf.where(own.mask, found, 0))

    return seldom(tf.size(doubtful) > 0, searched, tags), marginals


def at_tags(values: tf.Tensor, tags: tf.Tensor) -> tf.Tensor:
    """From [batch, length, tags], each token's value for its own tag."""
    return tf.raw_ops.GatherV2(params=values, indices=tags, axis=2, batch_dims=2)


def _rows(lattice: Lattice, at: tf.Tensor) -> Lattice:
    scores, transitions, mask = lattice
    return Lattice(tf.gather_nd(scores, at), transitions, tf.gather_nd(mask, at))


def _marginals(lattice: Lattice) -> tf.Tensor:
    """In float32 and without logarithms. The lattice itself takes any row that underflows."""
    scores, transitions, mask = lattice
    own, moves = tf.nn.softmax(scores), tf.exp(transitions - tf.reduce_max(transitions))
    from_left, from_right = _arriving(own, moves, mask)
    joint = from_left * own * from_right
    weights = tf.reduce_sum(joint, axis=2)
    quick = joint * (1 / weights)[..., None]
    lost = tf.where(tf.reduce_any(mask & ~(weights > _LEAST_WEIGHT), axis=1))

    def exact() -> tf.Tensor:
        return tf.tensor_scatter_nd_update(quick, lost, _rows(lattice, lost).marginals())

    return seldom(tf.size(lost) > 0, exact, quick)


def _arriving(own: tf.Tensor, moves: tf.Tensor, mask: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """The weight of the paths that reach each token's tags from its left, and from its right."""
    batch, length = tf.unstack(tf.shape(mask))
    lengths = tf.reduce_sum(tf.cast(mask, tf.int32), axis=1)
    # [length, direction, batch]: the place that each sweep is at. Both end with the padding.
    steps, rows = tf.range(length)[:, None], tf.range(batch)
    places = tf.stack([steps + 0 * rows, (lengths - 1 - steps) % length], axis=1)
    moves_back = tf.transpose(moves)

    def advance(arriving: tf.Tensor, here: tf.Tensor) -> tf.Tensor:
        state = arriving * here
        left, right = tf.unstack(state / tf.reduce_sum(state, axis=2, keepdims=True), 2)
        # One batched product takes three times as long.
        return tf.stack([left @ moves, right @ moves_back])

    count = own.shape[2]
    tokens = tf.gather(tf.reshape(own, [-1, count]), places + rows * length)
    first = tf.ones_like(tokens[0])
    # Each step's result is for the next token, and the last one's gives way to the first's.
    found = tf.concat([tf.scan(advance, tokens, first), first[None]], axis=0)
    cells = ((places - 1) % (length + 1) * 2 + [[0], [1]]) * batch + rows
    found = tf.reshape(found, [-1, count])
    return tf.gather(found, tf.transpose(cells[:, 0])), tf.gather(found, tf.transpose(cells[:, 1]))
