"""Compares each token with what corresponds to it in another text."""

import keras
from keras import ops

from tfshorttext.layers.base import Shape, Tensor, serializable
from tfshorttext.layers.masking import boolean_mask, fill_padding, masked_softmax


@serializable
class SoftAlignment(keras.layers.Layer):
    """Joins each token `x` of one text to `x - y` and `x * y`, as ESIM does.

    `y` is the mean of the other text's real tokens, weighted by the softmax of their dot products
    with `x`. Call it on `[text, other]`, which may differ in length. It returns
    `(batch, length, 3 * channels)` with the first text's mask.

    Example:
        >>> SoftAlignment()([np.array([[[3.0]]]), np.array([[[2.0], [-2.0]]])])
        [[[3.0, 1.0, 6.0]]]
    """

    def call(self, inputs: list[Tensor], mask: list[Tensor] | None = None) -> Tensor:
        masks = mask or [None, None]
        text, other = map(fill_padding, inputs, masks)
        scores = ops.matmul(text, ops.swapaxes(other, 1, 2))
        weights = masked_softmax(scores, boolean_mask(other, masks[1])[:, None, :])
        aligned = ops.matmul(weights, other)
        return ops.concatenate([text, text - aligned, text * aligned], axis=-1)

    def compute_mask(self, inputs: list[Tensor], previous_mask: Tensor = None) -> Tensor:
        return previous_mask[0] if previous_mask else None

    def compute_output_shape(self, input_shape: list[Shape]) -> Shape:
        batch, length, channels = input_shape[0]
        return (batch, length, 3 * channels)
