"""A convolution that padding cannot reach."""

from typing import Any

import keras

from tfshorttext.errors import UserError
from tfshorttext.layers.base import Tensor, serializable
from tfshorttext.layers.masking import fill_padding


@serializable
class MaskedConv1D(keras.layers.Conv1D):
    """A `Conv1D` with "same" padding that reads masked tokens as zeros and keeps the mask.

    Maps `(batch, length, channels)` to `(batch, length, filters)`.

    Args:
        filters: The number of output channels.
        kernel_size: The window's width. An even window reaches one token further to the right.
        activation: A Keras activation, or `None`.
        **kwargs: Other arguments of `keras.layers.Conv1D`, such as `kernel_regularizer`.

    Example:
        >>> convolve = MaskedConv1D(1, 3, kernel_initializer="ones")
        >>> convolve(np.array([[[1.0], [2.0], [9.0]]]), mask=np.array([[1, 1, 0]]))[:, :2]
        [[[3.0], [3.0]]]
    """

    def __init__(
        self, filters: int, kernel_size: int, activation: Any = None, **kwargs: Any
    ) -> None:
        kwargs = {"padding": "same", "data_format": "channels_last", **kwargs}
        super().__init__(filters, kernel_size, activation=activation, **kwargs)
        if self.padding == "valid" or self.strides != (1,):
            raise UserError(
                'The mask needs one output a token: use padding="same" and strides=1. '
                f"Received: padding={self.padding!r}, strides={self.strides[0]}"
            )
        self.supports_masking = True

    def call(self, inputs: Tensor, mask: Tensor = None) -> Tensor:
        return super().call(fill_padding(inputs, mask))
