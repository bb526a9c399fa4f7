"""`fast` for pairs: a small CNN reads both texts, and their tokens are aligned and compared."""

from dataclasses import dataclass

import keras
from keras import layers

from tfshorttext.layers import MaskedConv1D, MaskedMaxPooling
from tfshorttext.models import pairs
from tfshorttext.models.pairs import PairSizes, both
from tfshorttext.models.parts import NO_ENCODER
from tfshorttext.settings import Unused, share, size


@dataclass(frozen=True)
class Settings:
    embedding_dim: int = size(64, "The size of a token's vector.")
    filters: int = size(96, "Filters of the convolution.")
    window: int = size(3, "The convolution's width, in tokens.")
    units: int = size(96, "The width of the layers that compare the texts.")
    dropout: float = share(0.1, "The share of features that training hides.")

    def unused(self) -> Unused:
        return NO_ENCODER


RECIPES = {
    "default": {
        "ngram_vectors": 128,
        "word_evidence": True,
        "vectors": "word2vec",
        "min_count": 2,
        "word_dropout": 0.1,
        "grow_to": 50_000,
        "vary_pairs": True,
        "contrast": 0.2,
        "epochs": 4,
        "min_steps": 300,
        "batch_size": 128,
        "learning_rate": 6e-3,
    }
}


def build(settings: Settings, sizes: PairSizes) -> keras.Model:
    ids, shared = pairs.pair_input("ids"), pairs.pair_input("shared")
    words = both(pairs.embed(ids, sizes, settings.embedding_dim), layers.Dropout(settings.dropout))
    phrases = both(words, MaskedConv1D(settings.filters, settings.window, "relu"))
    pooled = both(phrases, MaskedMaxPooling())
    sentences = both(pooled, layers.Dense(settings.units))
    features = [
        pairs.cosine(sentences),
        *pairs.differences(pooled),
        *pairs.aligned_differences(pairs.join(phrases, words), ids, shared, settings.units),
    ]
    hidden = pairs.hidden_layer(features, settings.units, settings.dropout)
    return pairs.matcher(ids + shared, pairs.logit(hidden, settings.dropout), sentences=sentences)
