"""Each channel's mean over the real tokens."""

from tfshorttext.layers.base import SequencePooling, Tensor, serializable
from tfshorttext.layers.masking import masked_mean


@serializable
class MaskedMeanPooling(SequencePooling):
    """Each channel's mean over the real tokens.

    Maps `(batch, length, channels)` to `(batch, channels)`. A row of padding gives zeros.

    Example:
        >>> MaskedMeanPooling()(np.array([[[1.0], [3.0], [9.0]]]), mask=np.array([[1, 1, 0]]))
        [[2.0]]
    """

    def call(self, inputs: Tensor, mask: Tensor = None) -> Tensor:
        return masked_mean(inputs, mask)
