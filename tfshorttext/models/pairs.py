"""Parts that the pair models share. A `Pair` is one tensor for each of the two texts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import keras
import numpy as np
from keras import KerasTensor, layers, ops

from tfshorttext.layers import ApplyMask, MixedPool, SoftAlignment
from tfshorttext.models.encoder import Encoder
from tfshorttext.models.parts import embedding, ids_input

Pair: TypeAlias = list[KerasTensor]


@dataclass(frozen=True)
class PairSizes:
    """What the data decides: a vocabulary with its vectors, or an encoder and its `[SEP]` id."""

    vocabulary: int = 0
    vectors: np.ndarray | None = None
    encoder: Encoder | None = None
    separator: int = 0


def both(pair: Pair, *steps: Callable[[KerasTensor], KerasTensor]) -> Pair:
    """Put both texts through the same layers."""
    for step in steps:
        pair = [step(side) for side in pair]
    return pair


def join(*pairs: Pair) -> Pair:
    return [layers.concatenate(parts) for parts in zip(*pairs, strict=True)]


def pair_input(name: str) -> Pair:
    return [ids_input(f"{name}_{side}") for side in "ab"]


def embed(ids: Pair, sizes: PairSizes, size: int) -> Pair:
    return both(ids, embedding(sizes.vocabulary, size, sizes.vectors))


def cosine(pair: Pair) -> KerasTensor:
    # In float16 a short vector's length rounds to 0, and a long one's overflows.
    return layers.Dot(axes=1, normalize=True, dtype="float32")(pair)


def manhattan_similarity(pair: Pair) -> KerasTensor:
    return ops.exp(-ops.mean(ops.abs(pair[0] - pair[1]), axis=1, keepdims=True))


def differences(pair: Pair) -> list[KerasTensor]:
    a, b = pair
    return [a * b, ops.abs(a - b), ops.maximum(a, b)]


def masked(sequences: Pair, ids: Pair) -> Pair:
    return [
        ApplyMask()([own, ops.not_equal(at, 0)]) for own, at in zip(sequences, ids, strict=True)
    ]


def aligned_differences(tokens: Pair, ids: Pair, shared: Pair, units: int) -> list[KerasTensor]:
    """What each text says that the other does not. `shared` flags tokens that both texts have."""
    align, flags = SoftAlignment(), both(shared, layers.Embedding(2, units))
    compared = both([align(tokens), align(tokens[::-1])], layers.Dense(units))
    compared = [ops.relu(own + flag) for own, flag in zip(compared, flags, strict=True)]
    a, b = both(masked(compared, ids), MixedPool())
    return [a + b, ops.abs(a - b)]


def hidden_layer(features: list[KerasTensor], units: int, dropout: float) -> KerasTensor:
    return layers.Dense(units, "relu")(layers.Dropout(dropout)(layers.concatenate(features)))


def logit(features: KerasTensor, dropout: float) -> KerasTensor:
    return layers.Dense(1, dtype="float32")(layers.Dropout(dropout)(features))


def matcher(
    inputs: list[KerasTensor],
    logits: KerasTensor,
    features: KerasTensor | None = None,
    sentences: Pair | None = None,
) -> keras.Model:
    """Outputs `logits`, `features` for the SVM and, if given, `vector_a` and `vector_b`."""
    outputs = {"logits": logits, "features": logits if features is None else features}
    outputs |= dict(zip(("vector_a", "vector_b"), sentences or (), strict=False))
    outputs = {name: layers.Identity(dtype="float32")(value) for name, value in outputs.items()}
    return keras.Model({tensor.name: tensor for tensor in inputs}, outputs)
