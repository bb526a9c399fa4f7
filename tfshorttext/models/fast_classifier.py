"""`fast` for classification: a bag of n-grams beside a small CNN."""

from dataclasses import dataclass

import keras
from keras import layers

from tfshorttext.layers import MaskedConv1D, MaskedMaxPooling
from tfshorttext.models.parts import (
    ClassifierSizes,
    classifier,
    ids_input,
    ngram_bag,
    ngrams_input,
    token_vectors,
)


@dataclass(frozen=True)
class Settings:
    ngram_dim: int = 16
    embedding_dim: int = 64
    filters: int = 128
    dropout: float = 0.3
    # How often a training row lacks the whole CNN or the whole bag, so that each learns alone.
    branch_dropout: float = 0.0


RECIPES = {
    "default": {
        "ngrams": 250_000,
        "max_vocabulary": 20_000,
        "epochs": 5,
        "min_steps": 600,
        "batch_size": 128,
        "learning_rate": 1e-2,
        "word_dropout": 0.2,
    }
}


def build(settings: Settings, sizes: ClassifierSizes) -> keras.Model:
    ids = ids_input()
    ngrams = ngrams_input()
    vectors = token_vectors(ids, sizes, settings.embedding_dim)
    local = MaskedMaxPooling()(MaskedConv1D(settings.filters, 3, "relu")(vectors))
    bag = ngram_bag(ngrams, sizes.ngrams, settings.ngram_dim)
    hide = layers.Dropout(settings.branch_dropout, noise_shape=(None, 1))
    features = layers.concatenate([hide(local), hide(bag)])
    return classifier([ids, ngrams], features, sizes.labels, settings.dropout)
