"""Extra weight for the words and regexes that were added after training.

The tagger has learnt to doubt a lexicon, and most of all for a word that it has never seen. But
a user who adds a word has said what it is.
"""

import numpy as np
import tensorflow as tf

from tfshorttext.models.tagger_parts import own_slot_votes
from tfshorttext.tasks.slots.values import SlotValues
from tfshorttext.text.branches import seldom
from tfshorttext.text.lexicon import END, INSIDE, PLACES, SINGLE

# In log-odds for each token: enough to settle a doubt, too little to overrule a familiar phrase.
_WEIGHT = 4.0
# The word also says where the slot ends, but less surely: 北京 may go on as 北京市.
_END_WEIGHT = 2.0
# Slots with this share of their values in common are roles of one thing, such as from and to.
_SHARED_VALUES = 0.3


class AddedWords:
    """An added word is listed twice: under its lexicon's number, and that plus their count."""

    def __init__(self, values: SlotValues) -> None:
        known = [set(values.by_slot[kind.name]) for kind in values.kinds]
        related = np.array(
            [[len(a & b) >= _SHARED_VALUES * len(a | b) for b in known] for a in known], np.float32
        )
        votes = own_slot_votes(len(values.names), values.owners)
        votes[:, 1:] = votes[:, 1:] @ np.kron(np.eye(2), related) > 0
        self.votes = _WEIGHT * votes
        # For a mark that ends a word, the tags with which its slots would run on.
        self.overruns = np.zeros_like(votes)
        for place in (END, SINGLE):
            self.overruns[place::PLACES] = _END_WEIGHT * votes[INSIDE::PLACES]

    def __call__(self, scores: tf.Tensor, added_marks: tf.Tensor) -> tf.Tensor:
        """The tag scores, [batch, length, tags], with that weight."""

        def raised() -> tf.Tensor:
            before = tf.pad(added_marks, [[0, 0], [1, 0], [0, 0]])[:, :-1]
            votes, overruns = tf.gather(self.votes, added_marks), tf.gather(self.overruns, before)
            return scores + tf.reduce_max(votes, axis=2) - tf.reduce_max(overruns, axis=2)

        return seldom(tf.reduce_max(added_marks) > 0, raised, scores)
