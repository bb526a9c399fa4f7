"""Turns an explicit mask into an implicit one."""

import keras
from keras import ops

from tfshorttext.layers.base import Shape, Tensor, serializable
from tfshorttext.layers.masking import fill_padding


@serializable
class ApplyMask(keras.layers.Layer):
    """Attaches a mask to a sequence, so that the layers after it skip the padding.

    Call it on `[sequence, mask]`, of shapes `(batch, length, channels)` and `(batch, length)`.
    It returns the sequence with its padding zeroed. The mask replaces any earlier one.

    Example:
        >>> vectors = ApplyMask()([np.array([[[1.0], [9.0]]]), np.array([[1, 0]])])
        >>> MaskedMaxPooling()(vectors)
        [[1.0]]
    """

    def call(self, inputs: list[Tensor]) -> Tensor:
        return fill_padding(*inputs)

    def compute_mask(self, inputs: list[Tensor], previous_mask: Tensor = None) -> Tensor:
        return ops.cast(inputs[1], "bool")

    def compute_output_shape(self, input_shape: list[Shape]) -> Shape:
        return input_shape[0]
