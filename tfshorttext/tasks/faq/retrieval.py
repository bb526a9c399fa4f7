"""Find the knowledge base's likeliest entries for a message, as TensorFlow ops."""

from collections.abc import Callable
from typing import NamedTuple

import tensorflow as tf

from tfshorttext.tasks.faq.index import TERM_WEIGHTS
from tfshorttext.training.inference import Arrays
from tfshorttext.training.table import Batch

# Entries that are looked at, and the different answers among them that go on to be reranked.
_ENTRIES, _ANSWERS = 128, 10
# A term in more entries than this is left to the reranker, which bounds the work for a message.
_MOST_POSTINGS = 1000
_OWN_ENTRY = 10.0


class Candidates(NamedTuple):
    """Each is [batch, candidates]; `evidence` and `doubts` have one more axis.

    An empty place is not `valid`. `doubts` are a conflict, a replaced word and an added one,
    which comparing.py fills in.
    """

    entries: tf.Tensor
    questions: tf.Tensor
    answers: tf.Tensor
    evidence: tf.Tensor
    exact: tf.Tensor
    valid: tf.Tensor
    doubts: tf.Tensor


class Retriever(tf.Module):
    """The index is in variables of no fixed size, so new entries need no new graph."""

    def __init__(self, index: Arrays) -> None:
        super().__init__()
        self.knowledge = {
            name: tf.Variable(array, trainable=False, shape=[None, *array.shape[1:]])
            for name, array in index.items()
        }

    def __call__(self, message: Batch) -> Candidates:
        # Once a variable has been gathered from, TensorFlow copies all of it at every other read.
        index = {name: tf.convert_to_tensor(array) for name, array in self.knowledge.items()}
        size = tf.size(index["answer_of"], tf.int64)
        terms, weights = _weigh(index, message["terms"])
        semantic = tf.matmul(message["vector"], index["vectors"], transpose_b=True)
        place, listed = _search(index["text_keys"], message["text_key"])
        own = tf.where(listed, tf.gather(index["text_entries"], place), -1)[:, None]
        rough = semantic + _rare_overlap(index, terms, weights, size)
        cells = tf.concat([tf.range(tf.size(own, tf.int64))[:, None], tf.maximum(own, 0)], axis=1)
        rough = tf.tensor_scatter_nd_add(rough, cells, tf.where(listed, _OWN_ENTRY, 0.0))
        entries, valid = _best_of_each_answer(index, rough)

        answers = tf.gather(index["answer_of"], entries)
        asked, cells = weights[:, None], terms[:, None] * size
        lexical = _overlap(
            asked, cells + entries[..., None], index["postings"], index["posting_weights"]
        )
        joint = _overlap(
            asked, cells + answers[..., None], index["answer_postings"], index["answer_weights"]
        )
        cosine = tf.gather(semantic, entries, batch_dims=1)
        above_chance = cosine - tf.gather(index["chance"], entries)
        cosines = above_chance, _distinctive(index, message, entries), cosine
        evidence = tf.stack([*cosines, *lexical, *joint[:2]], axis=2)
        return Candidates(
            entries,
            tf.gather(index["questions"], entries),
            tf.gather(index["answers"], answers),
            evidence,
            entries == own,
            valid,
            evidence[..., :0],
        )

    def words(self, entries: tf.Tensor) -> Callable[[tf.Tensor], tf.Tensor]:
        """A function from places in `entries` to their packed words, with padding."""
        words, starts = (tf.convert_to_tensor(self.knowledge[k]) for k in ("words", "word_starts"))
        firsts, ends = tf.gather(starts, entries), tf.gather(starts, entries + 1)

        def take(places: tf.Tensor) -> tf.Tensor:
            first, end = tf.gather(firsts, places)[:, None], tf.gather(ends, places)[:, None]
            at = first + tf.range(tf.reduce_max(end - first) + 1)
            return tf.gather(words, tf.where(at < end, at, starts[-1]))

        return take


def _overlap(
    ours: tf.Tensor, wanted: tf.Tensor, postings: tf.Tensor, weights: tf.Tensor
) -> list[tf.Tensor]:
    """The TF-IDF cosine, and how much of the message and of the stored side the other one has."""
    place, shared = _search(postings, wanted)
    shared &= ours > 0
    ours, theirs = tf.where(shared, ours, 0.0), tf.where(shared, tf.gather(weights, place), 0.0)
    return [tf.reduce_sum(part, axis=2) for part in (ours * theirs, ours**2, theirs**2)]


def _distinctive(index: Batch, message: Batch, entries: tf.Tensor) -> tf.Tensor:
    """The cosine after the directions that most entries share are damped."""
    vectors = tf.concat([message["vector"][:, None], tf.gather(index["vectors"], entries)], axis=1)
    vectors = tf.math.l2_normalize(tf.tensordot(vectors, index["damping"], 1), axis=2)
    return tf.reduce_sum(vectors[:, :1] * vectors[:, 1:], axis=2)


def _weigh(index: Batch, keys: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """Term numbers and unit weights. Unknown terms take a number that has no postings."""
    place, known = _search(index["terms"], keys)
    terms = tf.where(known, place, tf.size(index["terms"], tf.int64) - 1)
    weights = tf.gather(index["rarity"], terms) * TERM_WEIGHTS
    flat = [tf.shape(keys)[0], tf.shape(keys)[1] * len(TERM_WEIGHTS)]
    weights = tf.reshape(tf.where(keys != 0, weights, 0.0), flat)
    return tf.reshape(terms, flat), tf.math.l2_normalize(weights, axis=1)


def _rare_overlap(index: Batch, terms: tf.Tensor, weights: tf.Tensor, size: tf.Tensor) -> tf.Tensor:
    batch = tf.shape(terms, tf.int64)[0]
    starts, ends = (tf.gather(index["term_starts"], terms + step) for step in (0, 1))
    at = tf.where((weights > 0) & (ends - starts <= _MOST_POSTINGS))
    spans = tf.ragged.range(tf.gather_nd(starts, at), tf.gather_nd(ends, at))
    source = tf.gather(at, spans.value_rowids())
    products = tf.gather_nd(weights, source) * tf.gather(index["posting_weights"], spans.values)
    cells = source[:, 0] * size + tf.gather(index["postings"], spans.values) % size
    return tf.reshape(tf.scatter_nd(cells[:, None], products, [batch * size]), [batch, size])


def _best_of_each_answer(index: Batch, scores: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    count = tf.minimum(_ENTRIES, tf.shape(scores)[1])
    entries = tf.math.top_k(scores, count).indices
    answers = tf.gather(index["answer_of"], entries)
    earlier = tf.range(count) < tf.range(count)[:, None]
    first = ~tf.reduce_any((answers[:, :, None] == answers[:, None]) & earlier, axis=2)
    wanted = tf.minimum(_ANSWERS, tf.size(index["answers"]))
    valid, places = tf.math.top_k(tf.cast(first, tf.int32), wanted)
    return tf.cast(tf.gather(entries, places, batch_dims=1), tf.int64), valid > 0


def _search(ordered: tf.Tensor, values: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """Where each value belongs in `ordered`, and whether it is there."""
    place = tf.searchsorted(ordered[None], tf.reshape(values, [1, -1]), out_type=tf.int64)
    place = tf.reshape(place, tf.shape(values))
    return place, tf.gather(ordered, place) == values
