"""CNN-CRF and BiLSTM-CRF slot taggers, over embeddings or over an encoder."""

from dataclasses import dataclass
from typing import Literal

import keras
from keras import KerasTensor, layers, ops

from tfshorttext.errors import UserError
from tfshorttext.layers import MaskedConv1D
from tfshorttext.models import tagger_parts as parts
from tfshorttext.models.tagger_parts import Inputs, TaggerSettings, TaggerSizes
from tfshorttext.settings import Unused, setting, size


@dataclass(frozen=True)
class Settings(TaggerSettings):
    context: Literal["cnn", "bilstm"] = setting("cnn", "What reads a token's neighbours.")
    dilations: tuple[int, ...] = setting(
        (1, 2, 4, 1), "One convolution of width 3 for each.", positive=True
    )
    units: int = size(100, "The width of the recurrent layer, in each direction.")

    def unused(self) -> Unused:
        other = "units" if self.context == "cnn" else "dilations"
        return super().unused() | {other: f"its context is {self.context}"}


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
    if not vectors:
        raise UserError("A tagger needs features that it can read.")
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
