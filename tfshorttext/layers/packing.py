"""Between a padded batch and its tokens end to end."""

import keras
from keras import ops

from tfshorttext.layers.base import Tensor


class Packing:
    """`pack` gives `(tokens, channels)`, and `unpack` restores `(batch, length, channels)`.

    With `skip_padding` only the real tokens are packed, and unpacked padding holds any of them.
    It has no effect on JAX, whose compiler needs shapes that do not depend on the data.
    """

    def __init__(self, mask: Tensor, skip_padding: bool) -> None:
        self.shape, self.kept = ops.shape(mask), None
        if skip_padding and keras.backend.backend() != "jax":
            flags = ops.reshape(mask, (-1,))
            # The first position is always kept, so that there is a token for padding to hold.
            flags = ops.logical_or(flags, ops.equal(ops.arange(ops.shape(flags)[0]), 0))
            self.kept = ops.reshape(ops.nonzero(flags)[0], (-1,))
            self.places = ops.cumsum(ops.cast(flags, "int32")) - 1

    def pack(self, sequence: Tensor) -> Tensor:
        tokens = ops.reshape(sequence, (-1, sequence.shape[-1]))
        return tokens if self.kept is None else ops.take(tokens, self.kept, axis=0)

    def unpack(self, tokens: Tensor) -> Tensor:
        if self.kept is not None:
            tokens = ops.take(tokens, self.places, axis=0)
        return ops.reshape(tokens, (*self.shape, tokens.shape[-1]))
