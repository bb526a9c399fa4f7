"""Each slot's canonical value: that of its synonym, else its number in digits, else its text."""

from collections import Counter

import tensorflow as tf

from tfshorttext.tasks.slots.values import SlotValues
from tfshorttext.text.branches import seldom
from tfshorttext.text.quantities import quantities, usual_currency
from tfshorttext.text.synonyms import EVERY_SLOT, Synonyms
from tfshorttext.text.tokens import Tokens
from tfshorttext.text.vocabulary import RESERVED, Vocabulary
from tfshorttext.training.table import Batch

# A slot takes the synonyms of another that lists this share of its values.
_SHARED_VALUES = 0.3
_MOST_LEXICONS = 6


class Canonicals(tf.Module):
    def __init__(self, values: SlotValues) -> None:
        super().__init__()
        self.slots = Vocabulary(list(values.by_slot))
        self.synonyms = Synonyms(values.entries.synonyms)
        served = [[EVERY_SLOT]] * RESERVED + [_lexicons_of(s, values) for s in values.by_slot]
        width = max(map(len, served)) + 1
        padded = [own + [EVERY_SLOT] * (width - len(own)) for own in served]
        self.lexicons = tf.constant(padded, tf.int64)
        numeric = [slot in values.numeric for slot in values.by_slot]
        self.numeric = tf.constant([False] * RESERVED + numeric) if any(numeric) else None
        self.currency = usual_currency([v for slot in values.numeric for v in values.by_slot[slot]])

    def __call__(self, tokens: Tokens, found: Batch) -> tf.Tensor:
        slots, values = self.slots(found["slot_names"]), found["slot_values"]
        if self.numeric is not None:
            values = self._in_digits(values, tf.gather(self.numeric, slots))

        def mapped() -> tf.Tensor:
            lexicons = tf.gather(self.lexicons, slots)
            own = self.synonyms(tokens, found["slot_starts"], found["slot_ends"], lexicons)
            return tf.where(own != "", own, values)

        return seldom(self.synonyms.exist(), mapped, values)

    def _in_digits(self, values: tf.Tensor, numeric: tf.Tensor) -> tf.Tensor:
        def rewritten() -> tf.Tensor:
            at = tf.where(numeric)
            own = tf.gather_nd(values, at)
            digits = quantities(own, self.currency)
            return tf.tensor_scatter_nd_update(values, at, tf.where(digits != "", digits, own))

        return seldom(tf.reduce_any(numeric), rewritten, values)


def _lexicons_of(slot: str, values: SlotValues) -> list[int]:
    """The slot's own lexicon, then others by how many of its values they list."""
    own, known = values.names.index(slot), values.by_slot[slot].values()
    counts = Counter(number for value in known for number in sorted(value.lexicons - {own}))
    related = (
        number
        for number, count in counts.most_common()
        if number >= len(values.by_slot) or count >= _SHARED_VALUES * len(known)
    )
    return [own, *related][:_MOST_LEXICONS]
