"""Each channel's maximum over the real tokens."""

from tfshorttext.layers.base import SequencePooling, Tensor, serializable
from tfshorttext.layers.masking import masked_max


@serializable
class MaskedMaxPooling(SequencePooling):
    """Each channel's maximum over the real tokens.

    Maps `(batch, length, channels)` to `(batch, channels)`. A row of padding gives zeros.

    Example:
        >>> MaskedMaxPooling()(np.array([[[1.0], [3.0], [9.0]]]), mask=np.array([[1, 1, 0]]))
        [[3.0]]
    """

    def call(self, inputs: Tensor, mask: Tensor = None) -> Tensor:
        return masked_max(inputs, mask)
