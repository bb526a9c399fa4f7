"""`fast` for classification: a bag of n-grams beside a small CNN."""

from dataclasses import dataclass

import keras
from keras import layers

from tfshorttext.errors import UserError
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
    # Many labels get up to four times this, as long as the table stays within `max_weights`.
    ngram_dim: int = 16
    max_weights: int = 5_000_000
    embedding_dim: int = 32
    filters: int = 128
    dropout: float = 0.3


RECIPES = {
    "default": {
        "ngrams": 250_000,
        "svm_weight": 3.0,
        "max_vocabulary": 20_000,
        "epochs": 5,
        "min_steps": 600,
        "batch_size": 128,
        "learning_rate": 1e-2,
        "word_dropout": 0.2,
        "label_smoothing": 0.1,
    }
}


def build(settings: Settings, sizes: ClassifierSizes) -> keras.Model:
    if not sizes.ngrams:
        raise UserError("fast reads n-grams: it takes no encoder, and ngrams must be above 0.")
    ids = ids_input()
    ngrams = ngrams_input()
    vectors = token_vectors(ids, sizes, settings.embedding_dim)
    local = MaskedMaxPooling()(MaskedConv1D(settings.filters, 3, "relu")(vectors))
    wider = min(sizes.labels, 4 * settings.ngram_dim, settings.max_weights // sizes.ngrams)
    bag = ngram_bag(ngrams, sizes.ngrams, max(settings.ngram_dim, wider), sizes.ngram_weights)
    features = layers.concatenate([local, bag])
    return classifier([ids, ngrams], features, sizes.labels, settings.dropout)
