"""Sinusoidal positions with a chosen base."""

from typing import Any

import keras
import numpy as np
from keras import ops

from tfshorttext.errors import UserError
from tfshorttext.layers.base import Shape, Tensor, serializable


@serializable
class PositionalEncoding(keras.layers.Layer):
    """Adds sines (even channels) and cosines (odd channels) of each token's position.

    Keeps the shape `(batch, length, channels)` and the mask. Only real tokens are counted, so
    padding may be on either side.

    Args:
        base: Channel `i` has the angle `position / base ** ((i - i % 2) / channels)`.
            LBMA uses 1000 and the Transformer 10000.

    Example:
        >>> PositionalEncoding()(np.zeros((1, 2, 2)))
        [[[0.0, 1.0], [0.84, 0.54]]]
    """

    def __init__(self, base: float = 1000, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if base <= 0:
            raise UserError(f"`base` must be positive. Received: base={base!r}")
        self.base = base
        self.supports_masking = True
        self.input_spec = keras.InputSpec(ndim=3)

    def call(self, inputs: Tensor, mask: Tensor = None) -> Tensor:
        table = self._table(ops.shape(inputs)[1], inputs.shape[-1])
        if mask is None:
            return inputs + table
        real = ops.cast(ops.cast(mask, "bool"), "int32")
        return inputs + ops.take(table, ops.cumsum(real, axis=1) - real, axis=0)

    def _table(self, length: Tensor, channels: int) -> Tensor:
        odd = np.arange(channels) % 2
        rates = float(self.base) ** ((odd - np.arange(channels)) / channels)
        # Half precision cannot tell late positions apart, so only the result is rounded.
        angles = ops.outer(ops.cast(ops.arange(length), "float32"), rates.astype("float32"))
        return ops.cast(ops.where(odd == 1, ops.cos(angles), ops.sin(angles)), self.compute_dtype)

    def compute_output_shape(self, input_shape: Shape) -> Shape:
        return input_shape

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "base": self.base}
