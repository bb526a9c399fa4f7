"""Max pooling and mean pooling over the real tokens, concatenated in that order."""

from keras import ops

from tfshorttext.layers.base import SequencePooling, Tensor, serializable
from tfshorttext.layers.masking import masked_max, masked_mean


@serializable
class MixedPool(SequencePooling):
    """Max pooling and mean pooling over the real tokens, concatenated in that order.

    Maps `(batch, length, channels)` to `(batch, 2 * channels)`. A row of padding gives zeros.

    Example:
        >>> MixedPool()(np.array([[[1.0], [3.0], [9.0]]]), mask=np.array([[1, 1, 0]]))
        [[3.0, 2.0]]
    """

    summaries = 2

    def call(self, inputs: Tensor, mask: Tensor = None) -> Tensor:
        return ops.concatenate([masked_max(inputs, mask), masked_mean(inputs, mask)], axis=-1)
