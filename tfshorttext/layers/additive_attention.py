"""Attention pooling with a learnt query."""

from typing import Any

from keras import ops

from tfshorttext.layers.base import SequencePooling, Shape, Tensor, positive_int, serializable
from tfshorttext.layers.masking import boolean_mask, fill_padding, masked_softmax


@serializable
class AdditiveAttention(SequencePooling):
    """The sum of the real tokens `H`, weighted by `softmax(tanh(H) w)`.

    Maps `(batch, length, channels)` to `(batch, channels)`. A row of padding gives zeros.

    Args:
        units: If given, tokens are projected to this size first: `softmax(tanh(H W + b) w)`.
        return_weights: Whether to return `(pooled, weights)`. The weights are `(batch, length)`.

    Example:
        >>> attend = AdditiveAttention(return_weights=True)
        >>> attend(np.ones((1, 3, 4)), mask=np.array([[1, 1, 0]]))[1]
        [[0.5, 0.5, 0.0]]
    """

    def __init__(
        self, units: int | None = None, return_weights: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.units = None if units is None else positive_int("units", units)
        self.return_weights = return_weights

    def build(self, input_shape: Shape) -> None:
        if self.units:
            self.kernel = self.add_weight(name="kernel", shape=(input_shape[-1], self.units))
            self.bias = self.add_weight(name="bias", shape=(self.units,), initializer="zeros")
        self.query = self.add_weight(name="query", shape=(self.units or input_shape[-1], 1))

    def call(self, inputs: Tensor, mask: Tensor = None) -> Tensor:
        tokens = fill_padding(inputs, mask)
        keys = ops.matmul(tokens, self.kernel) + self.bias if self.units else tokens
        scores = ops.squeeze(ops.matmul(ops.tanh(keys), self.query), axis=-1)
        weights = masked_softmax(scores, boolean_mask(inputs, mask))
        pooled = ops.squeeze(ops.matmul(weights[:, None, :], tokens), axis=1)
        return (pooled, weights) if self.return_weights else pooled

    def compute_output_shape(self, input_shape: Shape) -> Shape:
        pooled = super().compute_output_shape(input_shape)
        return (pooled, tuple(input_shape[:2])) if self.return_weights else pooled

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "units": self.units, "return_weights": self.return_weights}
