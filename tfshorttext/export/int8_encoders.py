"""Put int8 matrices in the place of a pretrained encoder's float ones.

Rounding turns a difference in a value's last bit into a whole step. So whatever a kernel might
compute differently in another batch is computed in float64, where the last bits are then dropped.
"""

import math
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from types import SimpleNamespace
from typing import Any

import keras
import tensorflow as tf

from tfshorttext.export.chunks import in_bands, in_chunks
from tfshorttext.export.int8 import Int8Matrix, Projector
from tfshorttext.export.whole_attention import whole_attention
from tfshorttext.layers.masking import boolean_mask
from tfshorttext.layers.transformer_stack import TransformerStack
from tfshorttext.training.table import Batch

_DENSE = ("projections", "mix", "widen", "narrow")


class Int8Encoders:
    """The int8 form of every pretrained encoder in some networks, which are left unchanged.

    Equal matrices, such as the frozen layers of two networks, become one. Pass `trained=False` for
    networks whose weights are yet to be read, since those are equal only by chance.
    """

    def __init__(self, networks: Collection[keras.Model], trained: bool = True) -> None:
        self._matrices: dict[int, Int8Matrix] = {}
        self._distinct: dict[Hashable, Int8Matrix] = {}
        self._trained = trained
        self._calls: dict[keras.Layer, Callable[..., Any]] = {}
        self._project, self._normalize = Projector(), tf.function(_normalize, autograph=False)
        layers = (layer for network in networks for layer in network._flatten_layers())
        for layer in dict.fromkeys(layers):
            if layer.name == "pretrained_pieces":
                self._calls[layer] = self._round(layer.embeddings, axis=1).rows
            elif layer.name == "pretrained_norm":
                self._calls[layer] = self._norm(layer)
            elif layer.name == "pretrained_projection":
                self._calls[layer] = partial(_exact_dense, layer)
            elif isinstance(layer, TransformerStack) and layer.name.startswith("pretrained_"):
                blocks = [self._block(block) for block in layer.blocks]
                self._calls[layer] = _Int8Stack(layer, blocks).call
        for network in networks:
            if self._calls.keys() & network._flatten_layers() and _gives_vectors(network):
                self._calls[network] = partial(_banded, network.call, network.output)

    def stored(self, network: keras.Model) -> list[Any]:
        """What a checkpoint holds for each of the network's weights."""
        return [self._matrices.get(id(weight), weight.value) for weight in network.weights]

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """A graph that is traced from the networks in this block reads the int8 matrices."""
        for layer, call in self._calls.items():
            vars(layer)["call"] = call
        try:
            yield
        finally:
            for layer in self._calls:
                del vars(layer)["call"]

    def _round(self, weight: keras.Variable, axis: int) -> Int8Matrix:
        values = weight.numpy()
        key = (values.shape, axis, sha256(values).digest()) if self._trained else id(weight)
        if key not in self._distinct:
            self._distinct[key] = Int8Matrix(values, axis)
        self._matrices[id(weight)] = self._distinct[key]
        return self._distinct[key]

    def _norm(self, layer: keras.Layer) -> Callable[[tf.Tensor], tf.Tensor]:
        gamma, beta = layer.gamma.value, layer.beta.value
        return lambda inputs: self._normalize(inputs, gamma, beta, layer.epsilon)

    def _block(self, block: keras.Layer) -> SimpleNamespace:
        dense = {name: getattr(block, name) for name in _DENSE}
        products = {
            name: partial(self._project, self._round(layer.kernel, axis=0), layer.bias.value)
            for name, layer in dense.items()
        }
        norms = {name: self._norm(getattr(block, name)) for name in ("first_norm", "second_norm")}
        return SimpleNamespace(**products, **norms)


class _Int8Stack(TransformerStack):
    def __init__(self, stack: TransformerStack, blocks: list[Any]) -> None:
        super().__init__(**stack.get_config())
        self.blocks, self.by_distance = blocks, getattr(stack, "by_distance", None)

    def call(self, inputs: tf.Tensor, mask: Any = None, training: bool = False) -> tf.Tensor:
        return in_chunks(super().call, inputs, boolean_mask(inputs, mask), bool(self.pooling))

    def _attend(self, projected: tf.Tensor, hidden: tf.Tensor) -> tf.Tensor:
        return whole_attention(projected, hidden, self.heads)

    def _activate(self, values: tf.Tensor, training: bool) -> tf.Tensor:
        if self.activation != "exact_gelu":
            return super()._activate(values, training)
        # Unfused, TensorFlow's own form takes twice as long.
        return values * (0.5 * tf.math.erf(values * math.sqrt(0.5)) + 0.5)


def _gives_vectors(network: keras.Model) -> bool:
    """Whether it turns `ids` into vectors, and no other input must stay in step with those."""
    vectors = all(len(own.shape) == 2 for own in network.output.values())
    return vectors and network.input.keys() - {"ngrams"} == {"ids"}


def _banded(call: Callable[..., Batch], specs: Batch, inputs: Batch, **_: Any) -> Batch:
    """Without bands, the embeddings of a whole batch would be as long as its longest text."""
    return in_bands(call, inputs, {name: own.shape[1] for name, own in specs.items()})


def _normalize(inputs: tf.Tensor, gamma: Any, beta: Any, epsilon: float) -> tf.Tensor:
    centred = inputs - tf.reduce_mean(inputs, axis=-1, keepdims=True)
    variance = _wide(tf.reduce_mean(tf.square(centred), axis=-1, keepdims=True))
    scaled = centred * tf.cast(tf.math.rsqrt(variance + epsilon), tf.float32)
    return tf.nn.bias_add(tf.math.multiply_no_nan(scaled, gamma), beta)


def _exact_dense(layer: keras.Layer, inputs: tf.Tensor, training: bool = False) -> tf.Tensor:
    product = tf.matmul(_wide(inputs), _wide(layer.kernel.value))
    return tf.nn.bias_add(tf.cast(product, tf.float32), layer.bias.value)


def _wide(values: tf.Tensor) -> tf.Tensor:
    return tf.cast(values, tf.float64)
