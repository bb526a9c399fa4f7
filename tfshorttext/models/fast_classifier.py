"""`fast` for classification: a bag of n-grams beside a small CNN."""

from dataclasses import dataclass

import keras
from keras import layers

from tfshorttext.errors import UserError
from tfshorttext.layers import MaskedConv1D, MaskedMaxPooling
from tfshorttext.models.linear_classifier import MethodSettings
from tfshorttext.models.parts import (
    NO_ENCODER,
    ClassifierSizes,
    NGramSettings,
    classifier,
    ids_input,
    ngram_bag,
    ngrams_input,
    token_vectors,
)
from tfshorttext.settings import Unused, setting, share, size


@dataclass(frozen=True)
class Settings(MethodSettings, NGramSettings):
    ngram_dim: int = size(
        16, "The size of an n-gram's vector. Many labels get up to four times it."
    )
    max_weights: int = setting(5_000_000, "The n-gram table grows no wider once it is this large.")
    embedding_dim: int = size(32, "The size of a token's vector.")
    filters: int = size(128, "Filters of the convolution.")
    dropout: float = share(0.3, "The share of features that training hides.")

    def unused(self) -> Unused:
        return NO_ENCODER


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
        raise UserError("fast reads n-grams, so ngrams must be above 0.")
    ids = ids_input()
    ngrams = ngrams_input()
    vectors = token_vectors(ids, sizes, settings.embedding_dim)
    # ReLU gives the same after the maximum as before it, where it has far more values to read.
    local = layers.ReLU()(MaskedMaxPooling()(MaskedConv1D(settings.filters, 3)(vectors)))
    wider = min(sizes.labels, 4 * settings.ngram_dim, settings.max_weights // sizes.ngrams)
    bag = ngram_bag(ngrams, sizes.ngrams, max(settings.ngram_dim, wider), sizes.ngram_weights)
    features = layers.concatenate([local, bag])
    return classifier([ids, ngrams], features, sizes.labels, settings.dropout)
