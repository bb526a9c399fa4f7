"""The loss that goes with the CRF layer."""

import keras

from tfshorttext.layers.base import Tensor, serializable
from tfshorttext.layers.lattice import Lattice


@serializable
class CRFLoss(keras.losses.Loss):
    """The negative log-likelihood of each row's tags, for a model that ends in a `CRF`.

    Targets are tag ids `(batch, length)`; those at padding are ignored. Sample weights are one a
    row. The loss holds no state, so a compiled model saves and loads as any other does.

    Example:
        >>> CRFLoss()(np.array([[0, 1]]), CRF(2)(np.zeros((1, 2, 2))))
        1.39
    """

    def __init__(self, name: str = "crf_loss", reduction: str = "sum_over_batch_size") -> None:
        super().__init__(name=name, reduction=reduction, dtype="float32")

    def call(self, y_true: Tensor, y_pred: Tensor) -> Tensor:
        return -Lattice.unpack(y_pred).log_likelihood(y_true)
