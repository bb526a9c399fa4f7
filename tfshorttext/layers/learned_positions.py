"""The position vectors of an encoder that was saved in format 1."""

from typing import Any

import keras
from keras import ops

from tfshorttext.layers.base import Shape, Tensor, serializable


@serializable
class LearnedPositions(keras.layers.Layer):
    """Takes the place of KerasHub's `PositionEmbedding`, so those models open without KerasHub."""

    def __init__(self, sequence_length: int, initializer: Any = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.sequence_length = sequence_length

    def build(self, input_shape: Shape) -> None:
        shape = self.sequence_length, input_shape[-1]
        self.embeddings = self.add_weight(shape, "zeros", name="embeddings")

    def call(self, inputs: Tensor) -> Tensor:
        shape = ops.shape(inputs)
        return ops.broadcast_to(self.embeddings[: shape[1]], shape)

    def compute_output_shape(self, input_shape: Shape) -> Shape:
        return input_shape

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | {"sequence_length": self.sequence_length}
