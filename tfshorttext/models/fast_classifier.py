"""`fast` for classification: a bag of n-grams beside a small CNN."""

from dataclasses import dataclass

import keras
from keras import layers, ops

from tfshorttext.layers import MaskedConv1D, MaskedMaxPooling
from tfshorttext.models.parts import ClassifierSizes, classifier, ids_input, token_vectors


@dataclass(frozen=True)
class Settings:
    ngram_dim: int = 16
    embedding_dim: int = 64
    filters: int = 128
    dropout: float = 0.3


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
    ngrams = keras.Input((None, 4), dtype="int32", name="ngrams")
    vectors = token_vectors(ids, sizes, settings.embedding_dim)
    local = MaskedMaxPooling()(MaskedConv1D(settings.filters, 3, "relu")(vectors))
    known = ops.cast(ops.not_equal(ngrams, 0), "float32")
    table = layers.Embedding(sizes.ngrams, settings.ngram_dim)
    bag = ops.sum(table(ngrams) * ops.expand_dims(known, -1), axis=(1, 2))
    bag /= ops.sqrt(ops.expand_dims(ops.sum(known, axis=(1, 2)), -1) + 1)
    features = layers.concatenate([local, bag])
    return classifier([ids, ngrams], features, sizes.labels, settings.dropout)
