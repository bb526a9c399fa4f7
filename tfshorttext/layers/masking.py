"""Operations on `(batch, length, channels)` tensors that ignore padding.

A mask is `(batch, length)` and true at real tokens. `None` means that there is no padding.
"""

import math

from keras import ops

from tfshorttext.layers.base import Tensor


def boolean_mask(inputs: Tensor, mask: Tensor) -> Tensor:
    """The mask as booleans, all true where none was given."""
    if mask is None:
        return ops.ones_like(inputs[:, :, 0], dtype="bool")
    return ops.cast(mask, "bool")


def fill_padding(inputs: Tensor, mask: Tensor, value: float = 0) -> Tensor:
    """Overwrite the padding. Multiplying by the mask would let an infinity through as NaN."""
    if mask is None:
        return inputs
    return ops.where(ops.cast(mask, "bool")[:, :, None], inputs, value)


def masked_max(inputs: Tensor, mask: Tensor) -> Tensor:
    """Each channel's maximum over the real tokens, or zero if there are none."""
    largest = ops.max(fill_padding(inputs, mask, -math.inf), axis=1)
    return ops.where(ops.any(boolean_mask(inputs, mask), axis=1, keepdims=True), largest, 0)


def masked_mean(inputs: Tensor, mask: Tensor) -> Tensor:
    """Each channel's mean over the real tokens, or zero if there are none."""
    # In half precision a long sum overflows and a count above 256 is rounded.
    total = ops.sum(ops.cast(fill_padding(inputs, mask), "float32"), axis=1)
    count = ops.sum(ops.cast(boolean_mask(inputs, mask), "float32"), axis=1, keepdims=True)
    return ops.cast(total / ops.maximum(count, 1), inputs.dtype)


def masked_softmax(scores: Tensor, mask: Tensor) -> Tensor:
    """Softmax over the last axis, zero where the boolean `mask`, which broadcasts, is false."""
    weights = ops.softmax(ops.where(mask, ops.cast(scores, "float32"), -1e30))
    return ops.cast(ops.where(mask, weights, 0), scores.dtype)
