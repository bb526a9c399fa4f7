"""A fitted support vector machine as tensors."""

from typing import Any

import keras
import numpy as np
from keras import ops
from numpy.typing import ArrayLike

from tfshorttext.errors import UserError
from tfshorttext.layers.base import WIDEST_FLOAT, Shape, Tensor, positive_int, serializable


@serializable
class RBFKernelSVM(keras.layers.Layer):
    """The decision value of a two-class SVM with an RBF kernel, on standardised features.

    Maps `(batch, features)` to float32 `(batch,)`; a positive value means the second class.
    Nothing in it is trainable: fit with scikit-learn and use `from_arrays`.

    Args:
        num_vectors: The number of support vectors.

    Example:
        >>> svm = RBFKernelSVM.from_arrays([[0.0], [1.0]], [-1.0, 1.0], intercept=0.0, gamma=1.0)
        >>> svm(np.array([[0.0], [0.5], [1.0]]))
        [-0.63, 0.0, 0.63]
    """

    def __init__(self, num_vectors: int, **kwargs: Any) -> None:
        super().__init__(**{**kwargs, "dtype": "float32"})
        self.num_vectors = positive_int("num_vectors", num_vectors)
        self.input_spec = keras.InputSpec(ndim=2)

    @classmethod
    def from_arrays(
        cls,
        support_vectors: ArrayLike,
        dual_coef: ArrayLike,
        intercept: ArrayLike,
        gamma: float,
        mean: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        **kwargs: Any,
    ) -> "RBFKernelSVM":
        """Build the layer from the like-named attributes of an `SVC` and its `StandardScaler`."""
        count, features = np.shape(support_vectors)
        if np.size(dual_coef) != count:
            raise UserError(
                "`dual_coef` must hold one number a support vector, as a two-class SVC's does. "
                f"Received: shape {np.shape(dual_coef)} for {count} vectors"
            )
        if isinstance(gamma, str):
            raise UserError(f"`gamma` must be the number used to fit. Received: gamma={gamma!r}")
        layer = cls(count, **kwargs)
        layer.build((None, features))
        arrays = mean, scale, support_vectors, np.ravel(dual_coef), gamma, np.squeeze(intercept)
        for weight, array in zip(layer.weights, arrays, strict=True):
            weight.assign(np.full(weight.shape, array, dtype="float32"))
        return layer

    def build(self, input_shape: Shape) -> None:
        features = input_shape[-1]
        self.mean = self._constant("mean", features)
        self.scale = self._constant("scale", features, initializer="ones")
        self.support_vectors = self._constant("support_vectors", self.num_vectors, features)
        self.dual_coef = self._constant("dual_coef", self.num_vectors)
        self.gamma = self._constant("gamma")
        self.intercept = self._constant("intercept")
        self.input_spec = keras.InputSpec(ndim=2, axes={-1: features})

    def _constant(self, name: str, *shape: int, initializer: str = "zeros") -> keras.Variable:
        return self.add_weight(name=name, shape=shape, initializer=initializer, trainable=False)

    def call(self, inputs: Tensor) -> Tensor:
        # Thousands of large terms nearly cancel, and in float32 their order, which changes with
        # the batch size, shows in the result.
        features, mean, scale, vectors, dual_coef, gamma, intercept = (
            ops.cast(tensor, WIDEST_FLOAT) for tensor in (inputs, *self.weights)
        )
        features = (features - mean) / scale
        distances = (
            ops.sum(ops.square(features), axis=1, keepdims=True)
            + ops.sum(ops.square(vectors), axis=1)
            - ops.matmul(2 * features, ops.transpose(vectors))
        )
        decision = ops.sum(ops.exp(-gamma * distances) * dual_coef, axis=1) + intercept
        return ops.cast(decision, "float32")

    def compute_output_shape(self, input_shape: Shape) -> Shape:
        return (input_shape[0],)

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "num_vectors": self.num_vectors}
