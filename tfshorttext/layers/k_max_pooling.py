"""K-max pooling that keeps the order of the text."""

import math
from typing import Any

from keras import ops

from tfshorttext.layers.base import SequencePooling, Tensor, positive_int, serializable
from tfshorttext.layers.masking import fill_padding


@serializable
class KMaxPooling(SequencePooling):
    """Each channel's `k` largest values over the real tokens, in their original order.

    Maps `(batch, length, channels)` to `(batch, k * channels)`: every channel's first value, then
    every channel's second. Of equal values the earlier wins. A text shorter than `k` is followed
    by zeros.

    Args:
        k: How many values to keep. The time taken grows with it.

    Example:
        >>> KMaxPooling(2)(np.array([[[3.0], [1.0], [5.0], [2.0]]]))
        [[3.0, 5.0]]
    """

    def __init__(self, k: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.k = self.summaries = positive_int("k", k)

    def call(self, inputs: Tensor, mask: Tensor = None) -> Tensor:
        length = ops.shape(inputs)[1]
        candidates = fill_padding(ops.stop_gradient(ops.cast(inputs, "float32")), mask, -math.inf)
        positions = _sort(_largest_positions(candidates, self.k))
        kept = ops.take_along_axis(inputs, ops.minimum(positions, length - 1), axis=1)
        return ops.reshape(ops.where(positions < length, kept, 0), (-1, self.k * inputs.shape[-1]))

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "k": self.k}


def _largest_positions(values: Tensor, k: int) -> list[Tensor]:
    """Where each channel's `k` largest finite values are; the length, once they run out.

    For a small `k` this is as fast as `top_k`, whose choice among ties depends on the backend.
    """
    length = ops.shape(values)[1]
    countdown = ops.cast(length - ops.arange(length), "float32")[None, :, None]
    positions = []
    for _ in range(k):
        largest = ops.max(values, axis=1, keepdims=True)
        ties = ops.cast(ops.equal(values, largest), "float32")
        earliest = ops.max(ties * countdown, axis=1, keepdims=True)
        values = ops.where(ops.equal(countdown, earliest), -math.inf, values)
        positions.append(length - ops.cast(ops.where(largest == -math.inf, 0, earliest), "int32"))
    return positions


def _sort(items: list[Tensor]) -> Tensor:
    """An insertion sort of every channel at once, joined along the time axis."""
    ordered: list[Tensor] = []
    for item in items:
        for index, other in enumerate(ordered):
            ordered[index], item = ops.minimum(other, item), ops.maximum(other, item)
        ordered.append(item)
    return ops.concatenate(ordered, axis=1)
