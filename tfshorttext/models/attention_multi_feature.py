"""Niu 2022: characters and the intent attend to words and lexicons, then BiLSTM and CRF."""

from dataclasses import dataclass, replace

import keras
from keras import KerasTensor, layers, ops

from tfshorttext.errors import UserError
from tfshorttext.layers import MaskedConv1D
from tfshorttext.layers.embedding_sum import EmbeddingSum
from tfshorttext.models import tagger_parts as parts
from tfshorttext.models.parts import NO_ENCODER
from tfshorttext.models.tagger_parts import PLACES, Inputs, TaggerSettings, TaggerSizes
from tfshorttext.settings import Unused, setting, size, unused_if


@dataclass(frozen=True)
class Settings(TaggerSettings):
    # The paper's dw is `embedding_dim`, and its k is what the intent leaves of that.
    intent_dim: int = size(32, "The size of the intent's vector.")
    window: int = size(3, "The convolution's width, in tokens.")
    units: int = size(100, "The width of the recurrent layer, in each direction.")
    convolution: bool = setting(True, "Whether a CNN reads the characters.")
    attention: bool = setting(True, "Whether characters attend to words and lexicons.")
    residual: bool = setting(True, "Let characters reach the BiLSTM past the attention too.")

    @property
    def read_features(self) -> tuple[str, ...]:
        return tuple(f for f in self.features if self.attention or f not in parts.WORD_FEATURES)

    def unused(self) -> Unused:
        return NO_ENCODER | unused_if(not self.convolution, "it has no CNN", "window")


RECIPES = {
    "default": {**parts.TRAINING, "min_steps": 1800, "dropout": 0.45, "word_dropout": 0.25},
    "paper": {**parts.PLAIN, "features": ("tokens", "words"), "residual": False},
}


def build(settings: Settings, sizes: TaggerSizes) -> keras.Model:
    if "tokens" not in settings.features or not 0 < settings.intent_dim < settings.embedding_dim:
        raise UserError("This model needs the feature tokens, and 0 < intent_dim < embedding_dim.")
    inputs = Inputs()
    left_out = ("words",) if settings.attention else parts.WORD_FEATURES
    own = replace(settings, features=tuple(f for f in settings.features if f not in left_out))
    characters = parts.fuse(parts.token_parts(inputs, own, sizes), settings.dropout)
    states = queries = _queries(inputs, characters, settings, sizes)
    if settings.attention and "words" in settings.features:
        words = _words(inputs, settings, sizes)
        masks = [ops.not_equal(inputs["ids"], 0), _begins(inputs["boundaries"])]
        states = layers.Attention()([queries * settings.embedding_dim**-0.5, words], mask=masks)
        if settings.residual:
            states += queries
    if settings.residual:
        states += characters
    states = parts.bilstm(inputs.masked(states), settings.units)
    return parts.tagger(inputs, states, settings, sizes)


def _queries(
    inputs: Inputs, characters: KerasTensor, settings: Settings, sizes: TaggerSizes
) -> KerasTensor:
    """Q: the character CNN's output, joined with the intent's vector."""
    filters = settings.embedding_dim - (settings.intent_dim if sizes.intents else 0)
    if settings.convolution:
        local = MaskedConv1D(filters, settings.window, "relu")(inputs.masked(characters))
    else:
        local = layers.Dense(filters, use_bias=False)(characters)
    if not sizes.intents:
        return local
    table = layers.Embedding(
        sizes.intents, settings.intent_dim, keras.initializers.RandomNormal(0, 0.3)
    )
    intent = ops.zeros_like(local[:, :, :1]) + ops.expand_dims(table(inputs["intent"]), 1)
    return ops.concatenate([local, intent], axis=-1)


def _words(inputs: Inputs, settings: Settings, sizes: TaggerSizes) -> KerasTensor:
    """K = V, at each word's first token: its own vector, or else its lexicons' vector."""
    size = settings.embedding_dim
    # A lexicon's vector learns only from words that are hidden behind it. Ids 0 and 1 are no words.
    known = layers.Dropout(settings.word_dropout)(ops.cast(inputs["words"] > 1, "float32")) > 0
    other = layers.Embedding(PLACES + 1, size)(inputs["boundaries"])
    if sizes.lexicons:
        marks = inputs["marks"]
        numbers = ops.where(_begins(parts.mark_places(marks)), (marks - 1) // PLACES + 1, 0)
        other += EmbeddingSum(sizes.lexicons + 1, size)(numbers)
    vectors = ops.where(ops.expand_dims(known, -1), parts.word_vectors(inputs, sizes, size), other)
    return parts.fuse([vectors], settings.dropout)


def _begins(places: KerasTensor) -> KerasTensor:
    return ops.logical_or(ops.equal(places, 1), ops.equal(places, PLACES))
