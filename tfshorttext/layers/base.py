"""What the layers share: registration, argument checks and the base of the pooling layers."""

from numbers import Integral
from typing import Any, TypeAlias

import keras

from tfshorttext.errors import UserError

Tensor: TypeAlias = Any  # Each backend has its own tensor type.
Shape: TypeAlias = tuple[Any, ...]

serializable = keras.saving.register_keras_serializable(package="tfshorttext")

# On the other backends Keras rounds float64 results to float32.
WIDEST_FLOAT = "float64" if keras.backend.backend() == "tensorflow" else "float32"


def positive_int(name: str, value: int) -> int:
    """Return `value`, or refuse it under the argument's name."""
    if not isinstance(value, Integral) or value < 1:
        raise UserError(f"`{name}` must be a positive integer. Received: {name}={value!r}")
    return int(value)


class SequencePooling(keras.layers.Layer):
    """Reduces `(batch, length, channels)` to `summaries` values a channel, using up the mask."""

    summaries = 1

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.input_spec = keras.InputSpec(ndim=3)

    def compute_mask(self, inputs: Tensor, previous_mask: Tensor = None) -> None:
        return None

    def compute_output_shape(self, input_shape: Shape) -> Shape:
        return (input_shape[0], self.summaries * input_shape[-1])
