"""A new slot value is no sign that a message is out of scope."""

from collections import Counter
from collections.abc import Callable, Sequence

import tensorflow as tf

from tfshorttext.data.examples import Example
from tfshorttext.tasks.slots.decoding import substrings
from tfshorttext.text.branches import seldom
from tfshorttext.text.vocabulary import RESERVED, Vocabulary
from tfshorttext.training.table import Batch

_SURE = 0.5
# Characters after the last slot that are kept.
_TAIL = 256


class UsualValues(tf.Module):
    """Gives a flagged message a second hearing, with each slot's commonest training value."""

    def __init__(self, rows: Sequence[Example]) -> None:
        super().__init__()
        counts = Counter((s.name, row.text[s.start : s.end]) for row in rows for s in row.spans)
        commonest = dict(pair for pair, _ in reversed(counts.most_common()))
        self.slots = Vocabulary(list(commonest))
        self.values = tf.constant([""] * RESERVED + list(commonest.values()))

    def reconsider(
        self, text: tf.Tensor, intent: Batch, found: Batch, classify: Callable[[tf.Tensor], Batch]
    ) -> Batch:
        """`intent` with the second answer wherever that is in scope and was a likely label."""
        sure = found["slot_confidences"] >= _SURE
        at = tf.where(intent["out_of_scope"] & tf.reduce_any(sure, axis=1))

        def second_hearing() -> Batch:
            own = {name: tf.gather_nd(values, at) for name, values in found.items()}
            again = classify(self._rewritten(tf.gather_nd(text, at), own))
            likeliest = tf.gather_nd(intent["top_labels"], at)[:, :2]
            agrees = tf.reduce_any(likeliest == again["label"][:, None], axis=1)
            taken = tf.where(agrees & ~again["out_of_scope"])
            rows = tf.gather_nd(at, taken)
            return {
                name: tf.tensor_scatter_nd_update(values, rows, tf.gather_nd(again[name], taken))
                for name, values in intent.items()
            }

        return seldom(tf.size(at) > 0, second_hearing, dict(intent))

    def _rewritten(self, text: tf.Tensor, found: Batch) -> tf.Tensor:
        usual = tf.gather(self.values, self.slots(found["slot_names"]))
        values = tf.where(found["slot_confidences"] >= _SURE, usual, found["slot_values"])
        last = tf.reduce_max(found["slot_ends"], axis=1, keepdims=True)
        starts, ends = (
            tf.where(found["slot_ends"] > 0, found[name], last)
            for name in ("slot_starts", "slot_ends")
        )
        gaps = substrings(
            text, tf.pad(ends, [[0, 0], [1, 0]]), tf.concat([starts, last + _TAIL], 1)
        )
        return tf.strings.reduce_join(gaps[:, :-1] + values, axis=1) + gaps[:, -1]
