"""BERT-BiGRU-MHA (Pan et al.): encoder vectors, a BiGRU, then multi-head self-attention."""

from dataclasses import dataclass

import keras
from keras import layers

from tfshorttext.layers import MaskedMeanPooling
from tfshorttext.models.encoder import FINE_TUNING
from tfshorttext.models.parts import (
    ClassifierSizes,
    classifier,
    ids_input,
    self_attention,
    token_vectors,
)
from tfshorttext.settings import Unused, setting, share, size, unused_if


@dataclass(frozen=True)
class Settings:
    units: int = size(128, "The width of the recurrent layer, in each direction.")
    bidirectional: bool = setting(True, "Whether the GRU reads the text in both directions.")
    heads: int = setting(8, "Attention heads. With 0, the GRU's last states are the features.")
    residual: bool = setting(True, "Add the GRU's states to the attention's output.")
    dropout: float = share(0.1, "The share of features that training hides.")
    embedding_dim: int = size(128, "The size of a token's vector.")

    def unused(self) -> Unused:
        return unused_if(not self.heads, "it has no attention", "residual")


RECIPES = {
    "default": FINE_TUNING,
    "paper": {
        "weigh_rare_labels": False,
        "encoder": "auto",
        "freeze_encoder": True,
        "residual": False,
        "batch_size": 32,
        "learning_rate": 5e-4,
        "schedule": "constant",
        "patience": 2,
    },
}


def build(settings: Settings, sizes: ClassifierSizes) -> keras.Model:
    ids = ids_input()
    vectors = token_vectors(ids, sizes, settings.embedding_dim)
    gru = layers.GRU(settings.units, return_sequences=settings.heads > 0)
    features = (layers.Bidirectional(gru) if settings.bidirectional else gru)(vectors)
    if settings.heads:
        attended = self_attention(features, settings.heads)
        attended = layers.add([features, attended]) if settings.residual else attended
        features = MaskedMeanPooling()(attended)
    return classifier([ids], features, sizes.labels, settings.dropout)
