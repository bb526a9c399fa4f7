"""Sentence vectors for a knowledge base, trained to lie near a vector for their answer."""

from dataclasses import dataclass

import keras
from keras import layers

from tfshorttext.models.encoder import FINE_TUNING
from tfshorttext.models.parts import ClassifierSizes, ids_input, ngram_bag, ngrams_input
from tfshorttext.settings import size


@dataclass(frozen=True)
class Settings:
    embedding_dim: int = size(64, "The size of an n-gram's vector.")


RECIPES = {
    "default": {
        **FINE_TUNING,
        "frozen_layers": 2,
        "frozen_share": 0,
        "epochs": 4,
        "min_steps": 0,
        "encoder_learning_rate": 5e-5,
    }
}


def build(settings: Settings, sizes: ClassifierSizes) -> keras.Model:
    """Outputs the unit `vector`, and `cosines` with the rows of the layer named `answers`."""
    if sizes.encoder is not None:
        tokens = ids_input()
        vector = sizes.encoder.sentence_vector(tokens)
    else:
        tokens = ngrams_input()
        pooled = ngram_bag(tokens, sizes.ngrams, settings.embedding_dim)
        vector = layers.UnitNormalization(dtype="float32")(pooled)
    answers = layers.Dense(
        sizes.labels,
        use_bias=False,
        kernel_constraint=keras.constraints.UnitNorm(),
        dtype="float32",
        name="answers",
    )
    return keras.Model({tokens.name: tokens}, {"vector": vector, "cosines": answers(vector)})
