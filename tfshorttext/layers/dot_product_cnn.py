"""A convolution over the dot products of two texts' tokens."""

from typing import Any

import keras
from keras import ops

from tfshorttext.layers.base import Shape, Tensor, positive_int, serializable
from tfshorttext.layers.masking import boolean_mask, fill_padding, masked_mean


@serializable
class DotProductCNN(keras.layers.Layer):
    """Reads the matrix of dot products between two texts as an image, with ReLU filters.

    Call it on `[a, b]`, which may differ in length. It returns `(batch, 2 * filters)`: each
    filter's best response for a token, averaged over the tokens of `a`, then over those of `b`.

    Args:
        filters: The number of filters.
        kernel_size: The side of the square window.

    Example:
        >>> DotProductCNN(4)([np.ones((1, 3, 8)), np.ones((1, 5, 8))]).shape
        [1, 8]
    """

    def __init__(self, filters: int, kernel_size: int = 3, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.filters = positive_int("filters", filters)
        self.kernel_size = positive_int("kernel_size", kernel_size)

    def build(self, input_shape: list[Shape]) -> None:
        side = self.kernel_size
        self.kernel = self.add_weight(name="kernel", shape=(side, side, 1, self.filters))
        self.bias = self.add_weight(name="bias", shape=(self.filters,), initializer="zeros")

    def call(self, inputs: list[Tensor], mask: list[Tensor] | None = None) -> Tensor:
        in_a, in_b = masks = list(map(boolean_mask, inputs, mask or [None, None]))
        a, b = map(fill_padding, inputs, masks)
        image = ops.expand_dims(ops.matmul(a, ops.swapaxes(b, 1, 2)), -1)
        maps = ops.conv(image, self.kernel, padding="same", data_format="channels_last")
        real = ops.logical_and(in_a[:, :, None, None], in_b[:, None, :, None])
        # No response is below zero, so zeroed padding never raises a maximum.
        maps = ops.where(real, ops.relu(maps + self.bias), 0)
        best_for_a, best_for_b = ops.max(maps, axis=2), ops.max(maps, axis=1)
        return ops.concatenate([masked_mean(best_for_a, in_a), masked_mean(best_for_b, in_b)], -1)

    def compute_mask(self, inputs: list[Tensor], previous_mask: Tensor = None) -> None:
        return None

    def compute_output_shape(self, input_shape: list[Shape]) -> Shape:
        return (input_shape[0][0], 2 * self.filters)

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "filters": self.filters, "kernel_size": self.kernel_size}
