"""CNN-CRF and BiLSTM-CRF slot taggers, over embeddings or over an encoder."""

from dataclasses import dataclass
from typing import Literal

import keras
from keras import KerasTensor, layers, ops

from tfshorttext.errors import UserError
from tfshorttext.layers import MaskedConv1D
from tfshorttext.models import tagger_parts as parts
from tfshorttext.models.tagger_parts import Inputs, TaggerSettings, TaggerSizes


@dataclass(frozen=True)
class Settings(TaggerSettings):
    context: Literal["cnn", "bilstm"] = "cnn"
    # One residual convolution of width 3 for each.
    dilations: tuple[int, ...] = (1, 2, 4, 1)
    units: int = 100


RECIPES = {
    "default": parts.TRAINING,
    "paper": {**parts.PLAIN, "features": ("tokens",), "use_lexicons": False, "use_intent": False},
}


def build(settings: Settings, sizes: TaggerSizes) -> keras.Model:
    inputs, size = Inputs(), settings.embedding_dim
    vectors = parts.token_parts(inputs, settings, sizes)
    if sizes.encoder is not None:
        pieces = layers.Dense(size)(sizes.encoder(inputs["ids_pieces"]))
        vectors.append(ops.take_along_axis(pieces, ops.expand_dims(inputs["firsts"], -1), axis=1))
    if not vectors or 0 in settings.dilations:
        raise UserError("A tagger needs features that it can read, and dilations above 0.")
    if sizes.intents:
        vectors.append(ops.expand_dims(layers.Embedding(sizes.intents, size)(inputs["intent"]), 1))
    states = parts.fuse(vectors, settings.dropout)
    if settings.context == "bilstm":
        states = parts.bilstm(inputs.masked(states), settings.units)
    else:
        states = _convolutions(inputs, states, settings.dilations)
    return parts.tagger(inputs, states, settings, sizes)


def _convolutions(inputs: Inputs, states: KerasTensor, dilations: tuple[int, ...]) -> KerasTensor:
    normal = states
    for dilation in dilations:
        convolve = MaskedConv1D(states.shape[-1], 3, "relu", dilation_rate=dilation)
        states += convolve(inputs.masked(normal))
        normal = layers.LayerNormalization()(states)
    return normal
