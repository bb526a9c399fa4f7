"""A linear-chain conditional random field."""

from collections.abc import Sequence
from typing import Any

import keras
import numpy as np
from keras import ops

from tfshorttext.errors import UserError
from tfshorttext.layers.base import Shape, Tensor, positive_int, serializable
from tfshorttext.layers.lattice import Lattice
from tfshorttext.layers.masking import boolean_mask, fill_padding

_ILLEGAL = -1e9


@serializable
class CRF(keras.layers.Layer):
    """Scores whole tag sequences: emissions, plus learnt start, transition and end scores.

    Called on emissions `(batch, length, tags)`, it returns them packed with the mask and the
    transitions as `(batch, length + tags, tags)`: train on that with `CRFLoss` and read it with
    `CRF.decode`. A custom loop can skip the call and use `log_likelihood`, `viterbi` and
    `marginals` on the emissions. No dtype policy lowers its precision.

    Args:
        tags: The number of tags, or their names. With names, `I-x` can only follow `B-x` or `I-x`.

    Example:
        >>> crf = CRF(["O", "B-city", "I-city"])
        >>> crf.viterbi(np.array([[[0.0, 1.0, 5.0], [0.0, 0.0, 5.0], [5.0, 0.0, 0.0]]]))
        [[1, 2, 0]]
    """

    def __init__(self, tags: Sequence[str] | int, **kwargs: Any) -> None:
        super().__init__(**{**kwargs, "dtype": "float32"})
        names = [""] * int(tags) if isinstance(tags, int | np.integer) else list(tags)
        self.num_tags = count = positive_int("tags", len(names))
        self.tags = names if any(names) else count
        self._start_penalties, self._transition_penalties = _bio_penalties(names)
        self.transitions = self._scores("transitions", count, count)
        self.start_scores = self._scores("start_scores", count)
        self.end_scores = self._scores("end_scores", count)
        self.input_spec = keras.InputSpec(ndim=3, axes={-1: count})
        # XLA cannot differentiate the loop that `ops.scan` makes on TensorFlow.
        self.supports_jit = keras.backend.backend() != "tensorflow"
        self.built = True

    def _scores(self, name: str, *shape: int) -> keras.Variable:
        return self.add_weight(name=name, shape=shape, initializer="zeros", autocast=False)

    def call(self, emissions: Tensor, mask: Tensor = None) -> Tensor:
        return self.lattice(emissions, mask).pack()

    @staticmethod
    def decode(outputs: Tensor) -> Tensor:
        """What `viterbi` gives, from the output of the layer or of `model.predict`."""
        return Lattice.unpack(outputs).viterbi()

    def log_likelihood(self, emissions: Tensor, tags: Tensor, mask: Tensor = None) -> Tensor:
        """The log-probability `(batch,)` of tag ids `(batch, length)`; 0 for a row of padding."""
        return self.lattice(emissions, mask).log_likelihood(tags)

    def viterbi(self, emissions: Tensor, mask: Tensor = None) -> Tensor:
        """The likeliest tag ids, int32 `(batch, length)`; zero at padding."""
        return self.lattice(emissions, mask).viterbi()

    def marginals(self, emissions: Tensor, mask: Tensor = None) -> Tensor:
        """Each tag's probability at each token, `(batch, length, tags)`; zero at padding."""
        return self.lattice(emissions, mask).marginals()

    def lattice(self, emissions: Tensor, mask: Tensor = None) -> Lattice:
        """The scores of all tag sequences, which a call packs into one tensor."""
        emissions = ops.cast(emissions, "float32")
        mask = boolean_mask(emissions, mask)
        seen = ops.cumsum(ops.cast(mask, "int32"), axis=1)
        first, last = (ops.cast(ops.equal(seen, count), "int32") for count in (1, seen[:, -1:]))
        starts = ops.add(self.start_scores, self._start_penalties)
        # A row for a token in the middle, at the start, at the end, and alone.
        edges = ops.outer([0.0, 1.0, 0.0, 1.0], starts)
        edges += ops.outer([0.0, 0.0, 1.0, 1.0], self.end_scores)
        scores = emissions + ops.take(edges, first + 2 * last, axis=0)
        transitions = ops.add(self.transitions, self._transition_penalties)
        return Lattice(fill_padding(scores, mask), transitions, mask)

    def compute_mask(self, inputs: Tensor, previous_mask: Tensor = None) -> None:
        return None

    def compute_output_shape(self, input_shape: Shape) -> Shape:
        batch, length, count = input_shape
        return (batch, None if length is None else length + count, count)

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "tags": self.tags}


def _bio_penalties(names: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """What to add to the start and the transition scores so that only legal paths can win."""
    starts = np.array([_ILLEGAL if name.startswith("I-") else 0 for name in names], "float32")
    transitions = np.tile(starts, (len(names), 1))
    for inside in np.flatnonzero(starts).tolist():
        begin = "B" + names[inside][1:]
        if begin not in names:
            raise UserError(f"The tag {names[inside]!r} can never be reached: add {begin!r}.")
        transitions[[names.index(begin), inside], inside] = 0
    return starts, transitions
