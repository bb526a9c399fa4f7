"""One vector for several ids."""

import keras
from keras import ops

from tfshorttext.layers.base import Shape, Tensor, serializable


@serializable
class EmbeddingSum(keras.layers.Embedding):
    """The sum of the vectors of the ids along the last axis. Id 0 adds nothing.

    Maps ids `(..., count)` to `(..., output_dim)`, and takes the arguments of `Embedding`. Outside
    training, and except on JAX, zeros cost almost nothing.

    Example:
        >>> table = EmbeddingSum(3, 1, weights=np.array([[9.0], [1.0], [2.0]]))
        >>> table(np.array([[1, 2, 0]]))
        [[3.0]]
    """

    def call(self, inputs: Tensor, training: bool = False) -> Tensor:
        if training or keras.backend.backend() == "jax":
            present = ops.expand_dims(ops.not_equal(inputs, 0), -1)
            return ops.sum(ops.where(present, super().call(inputs), 0), axis=-2)
        *outer, count = ops.shape(inputs)
        ids = ops.reshape(inputs, (-1,))
        at = ops.reshape(ops.nonzero(ids)[0], (-1,))
        vectors = super().call(ops.take(ids, at))
        sums = ops.segment_sum(vectors, at // count, ops.shape(ids)[0] // count)
        return ops.reshape(sums, (*outer, self.output_dim))

    def compute_mask(self, inputs: Tensor, mask: Tensor = None) -> None:
        return None

    def compute_output_spec(self, inputs: Tensor, training: bool = False) -> keras.KerasTensor:
        return super().compute_output_spec(inputs)

    def compute_output_shape(self, input_shape: Shape) -> Shape:
        return (*input_shape[:-1], self.output_dim)
