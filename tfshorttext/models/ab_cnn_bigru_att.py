"""AB-CNN-BGRU-att (Wang et al. 2024): a CNN channel for local features, a BiGRU for global ones."""

from dataclasses import dataclass
from typing import Literal

import keras
from keras import KerasTensor, layers

from tfshorttext.errors import UserError
from tfshorttext.layers import (
    AdditiveAttention,
    KMaxPooling,
    MaskedConv1D,
    MaskedMaxPooling,
    MaskedMeanPooling,
    MixedPool,
)
from tfshorttext.models.encoder import FINE_TUNING
from tfshorttext.models.parts import (
    ClassifierSizes,
    classifier,
    ids_input,
    max_pooled_cnn,
    self_attention,
    token_vectors,
)
from tfshorttext.settings import Unused, setting, share, size, unused_if

_WIDTHS = (2, 3, 4)
_PLAIN_WIDTHS = (3, 4, 5)


@dataclass(frozen=True)
class Settings:
    cnn: Literal["mixed", "max", "attention", "after-self-attention", "none"] = setting(
        "mixed", "How the convolutional channel pools."
    )
    rnn: Literal["attention", "self-attention", "last", "none"] = setting(
        "attention", "How the recurrent channel pools."
    )
    cell: Literal["gru", "lstm"] = setting("gru", "The kind of recurrent layer.")
    filters: int = size(128, "Filters of each width.")
    top_k: int = size(2, "How many values k-max pooling keeps.")
    units: int = size(128, "The width of the recurrent layer, in each direction.")
    cnn_dropout: float = share(0.1, "The share of the convolutions' features that training hides.")
    dropout: float = share(0.2, "The share of features that training hides.")
    embedding_dim: int = size(128, "The size of a token's vector.")

    def unused(self) -> Unused:
        return (
            unused_if(self.cnn != "mixed", "it has no k-max pooling", "top_k")
            | unused_if(self.cnn == "none", "it has no convolutions", "filters", "cnn_dropout")
            | unused_if(self.rnn == "none", "it has no recurrent layer", "cell", "units")
        )


RECIPES = {
    "default": FINE_TUNING,
    "paper": {
        "weigh_rare_labels": False,
        "encoder": "auto",
        "freeze_encoder": True,
        "epochs": 20,
        "learning_rate": 1e-3,
        "schedule": "constant",
        "cnn_dropout": 0.5,
        "dropout": 0.5,
    },
}


def build(settings: Settings, sizes: ClassifierSizes) -> keras.Model:
    ids = ids_input()
    vectors = token_vectors(ids, sizes, settings.embedding_dim)
    channels = []
    if settings.cnn != "none":
        channels.append(layers.Dropout(settings.cnn_dropout)(local_features(vectors, settings)))
    if settings.rnn != "none":
        channels.append(global_features(vectors, settings))
    if not channels:
        raise UserError("cnn and rnn cannot both be none.")
    features = layers.concatenate(channels) if len(channels) > 1 else channels[0]
    return classifier([ids], features, sizes.labels, settings.dropout)


def local_features(vectors: KerasTensor, settings: Settings) -> KerasTensor:
    if settings.cnn == "after-self-attention":
        vectors = layers.add([vectors, self_attention(vectors, heads=1)])
    if settings.cnn in ("max", "after-self-attention"):
        return max_pooled_cnn(vectors, settings.filters, _PLAIN_WIDTHS)
    if settings.cnn == "mixed":
        pools = [KMaxPooling(settings.top_k), MaskedMaxPooling(), MixedPool()]
    else:
        pools = [AdditiveAttention(settings.filters) for _ in _WIDTHS]
    maps = [MaskedConv1D(settings.filters, width, "relu")(vectors) for width in _WIDTHS]
    return layers.concatenate([pool(found) for pool, found in zip(pools, maps, strict=True)])


def global_features(vectors: KerasTensor, settings: Settings) -> KerasTensor:
    cell = layers.GRU if settings.cell == "gru" else layers.LSTM
    sequences = settings.rnn != "last"
    states = layers.Bidirectional(cell(settings.units, return_sequences=sequences))(vectors)
    if settings.rnn == "self-attention":
        return MaskedMeanPooling()(self_attention(states, heads=1))
    return AdditiveAttention(settings.units)(states) if sequences else states
