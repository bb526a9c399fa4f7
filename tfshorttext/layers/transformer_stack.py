"""BERT's transformer blocks, arranged to do no more work than a batch of short texts needs."""

import math
from collections.abc import Sequence
from typing import Any, Literal

import keras
import numpy as np
from keras import layers, ops

from tfshorttext.errors import UserError
from tfshorttext.layers.base import Shape, Tensor, positive_int, serializable
from tfshorttext.layers.masking import boolean_mask, fill_padding, masked_mean
from tfshorttext.layers.packing import Packing

Pooling = Literal["first", "mean"] | None
Activation = Literal["gelu", "exact_gelu", "relu", "silu"]

# MPNet's classes of distance, in each direction: one each up to 7, then eight wider ones.
_CLASS_STARTS = (*range(1, 9), 12, 16, 23, 32, 46, 64, 91)


@serializable
class TransformerStack(keras.layers.Layer):
    """Post-norm transformer blocks, as in BERT and ALBERT.

    Maps `(batch, length, channels)` to the same shape, or with `pooling` to `(batch, channels)`.
    In inference on TensorFlow, padding costs almost nothing: only real tokens are projected.

    Args:
        order: The block to run at each depth. `range(12)` is BERT's, and `[0] * 12` ALBERT's.
        heads: The number of attention heads, which must divide the channels.
        units: The width of the feed-forward layers.
        activation: Theirs: "gelu" in its tanh form, "exact_gelu", "relu" or "silu".
        dropout: The rate for what each attention and feed-forward layer adds.
        pooling: Keeps the "first" position, or the "mean" of the real tokens, right after the
            last attention. That saves three quarters of the last block's work.
        kernel_initializer: For every matrix.
        epsilon: What layer normalisation adds to the variance.
        distance_scores: Adds a learned score for the distance between two tokens to their
            attention, as in MPNet.

    Example:
        >>> stack = TransformerStack(range(2), heads=2, units=8, pooling="mean")
        >>> tuple(stack(np.ones((3, 5, 4))).shape)
        (3, 4)
    """

    def __init__(
        self,
        order: Sequence[int],
        heads: int,
        units: int,
        activation: Activation = "gelu",
        dropout: float = 0.0,
        pooling: Pooling = None,
        kernel_initializer: Any = "glorot_uniform",
        epsilon: float = 1e-12,
        distance_scores: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.epsilon, self.distance_scores = epsilon, distance_scores
        self.order, self.activation, self.pooling = tuple(order), activation, pooling
        self.heads, self.units = positive_int("heads", heads), positive_int("units", units)
        self.kernel_initializer = keras.initializers.get(kernel_initializer)
        self.dropout = layers.Dropout(dropout, dtype="float32")
        self.input_spec = keras.InputSpec(ndim=3)

    def build(self, input_shape: Shape) -> None:
        if input_shape[-1] % self.heads:
            raise UserError(
                f"`heads` must divide the {input_shape[-1]} channels. Received: heads={self.heads}"
            )
        self.blocks = [_Block(self, input_shape[-1]) for _ in range(max(self.order) + 1)]
        if self.distance_scores:
            shape = 2 * (len(_CLASS_STARTS) + 1), self.heads
            self.by_distance = self.add_weight(shape, "zeros", autocast=False, name="by_distance")

    def call(self, inputs: Tensor, mask: Tensor = None, training: bool = False) -> Tensor:
        mask = boolean_mask(inputs, mask)
        # Training batches have little padding to skip, and packing would scatter their gradients.
        packing = Packing(mask, skip_padding=not training)
        # The running sum stays in float32, which on a CPU is also the faster for all but products.
        tokens = ops.cast(packing.pack(fill_padding(inputs, mask)), "float32")
        hidden = ops.where(mask, 0.0, -1e30)[:, None, None, :]
        if self.distance_scores:
            hidden += self._distance_scores(ops.shape(mask)[1])
        noise = None
        if training and self.dropout.rate:
            # Drawing is slow, so each layer takes a shifted window of one draw.
            shape = ops.shape(tokens)[0] + 2 * len(self.order), tokens.shape[1]
            noise = self.dropout(ops.ones(shape), training=True)

        def add(total: Tensor, change: Tensor, shift: int) -> Tensor:
            change = ops.cast(change, "float32")
            if noise is not None:
                change *= noise[shift : shift + ops.shape(change)[0]]
            return total + change

        for depth, block in enumerate(self.blocks[index] for index in self.order):
            attended = self._attend(packing.unpack(block.projections(tokens)), hidden)
            if self.pooling and depth == len(self.order) - 1:
                tokens, attended = (self._pool(x, mask) for x in (packing.unpack(tokens), attended))
            else:
                attended = packing.pack(attended)
            tokens = block.first_norm(add(tokens, block.mix(attended), 2 * depth))
            changes = block.narrow(self._activate(block.widen(tokens), training))
            tokens = block.second_norm(add(tokens, changes, 2 * depth + 1))
        tokens = ops.cast(tokens, self.compute_dtype)
        return tokens if self.pooling else fill_padding(packing.unpack(tokens), mask)

    def _attend(self, projected: Tensor, hidden: Tensor) -> Tensor:
        (batch, length, _), width = ops.shape(projected), projected.shape[2] // 3
        size = width // self.heads
        by_head = ops.reshape(projected, (batch, length, 3 * self.heads, size))
        query, key, value = ops.split(ops.transpose(by_head, (0, 2, 1, 3)), 3, axis=1)
        scores = ops.cast(ops.einsum("bhqd,bhkd->bhqk", query, key), "float32")
        weights = ops.cast(ops.softmax(scores / math.sqrt(size) + hidden), value.dtype)
        attended = ops.transpose(ops.matmul(weights, value), (0, 2, 1, 3))
        return ops.reshape(attended, (batch, length, width))

    def _distance_scores(self, length: Tensor) -> Tensor:
        """[heads, length, length]. Keys after their query use the second half of the table."""
        ahead = ops.arange(length)[None, :] - ops.arange(length)[:, None]
        classes = ops.digitize(ops.abs(ahead), np.array(_CLASS_STARTS, np.int32))
        classes += ops.where(ahead > 0, len(_CLASS_STARTS) + 1, 0)
        return ops.take(ops.transpose(self.by_distance), classes, axis=1)

    def _activate(self, values: Tensor, training: bool) -> Tensor:
        if self.activation in ("relu", "silu"):
            return getattr(ops, self.activation)(values)
        # Outside training a cast would keep oneDNN from fusing GELU into the product.
        values = ops.cast(values, "float32") if training else values
        return ops.gelu(values, approximate=self.activation == "gelu")

    def _pool(self, sequence: Tensor, mask: Tensor) -> Tensor:
        return sequence[:, 0] if self.pooling == "first" else masked_mean(sequence, mask)

    def compute_mask(self, inputs: Tensor, previous_mask: Tensor = None) -> Tensor:
        return None if self.pooling else previous_mask

    def compute_output_shape(self, input_shape: Shape) -> Shape:
        return (input_shape[0], input_shape[2]) if self.pooling else input_shape

    def get_config(self) -> dict[str, Any]:
        plain = ("order", "heads", "units", "activation", "pooling", "epsilon", "distance_scores")
        return super().get_config() | {
            **{name: getattr(self, name) for name in plain},
            "dropout": self.dropout.rate,
            "kernel_initializer": keras.initializers.serialize(self.kernel_initializer),
        }


class _Block(keras.layers.Layer):
    """One block's weights. `projections` gives the queries, keys and values side by side."""

    def __init__(self, stack: TransformerStack, width: int) -> None:
        super().__init__(dtype=stack.dtype_policy)

        def dense(inputs: int, outputs: int) -> layers.Dense:
            # A copy each, since one initializer gives equal shapes equal values.
            initializer = keras.initializers.serialize(stack.kernel_initializer)
            layer = layers.Dense(outputs, kernel_initializer=initializer, dtype=stack.dtype_policy)
            layer.build((None, inputs))
            return layer

        def norm() -> layers.LayerNormalization:
            layer = layers.LayerNormalization(epsilon=stack.epsilon, dtype="float32")
            layer.build((None, width))
            return layer

        self.projections, self.mix = dense(width, 3 * width), dense(width, width)
        self.first_norm = norm()
        self.widen, self.narrow = dense(width, stack.units), dense(stack.units, width)
        self.second_norm = norm()
        self.trainable, self.built = stack.trainable, True
