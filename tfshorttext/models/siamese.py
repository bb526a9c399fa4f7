"""The LBMA paper's baselines: one LSTM reads both texts, and their vectors are compared."""

from dataclasses import dataclass
from typing import Literal

import keras
from keras import layers

from tfshorttext.layers import AdditiveAttention, MaskedMeanPooling
from tfshorttext.models import lbma, pairs
from tfshorttext.models.pairs import Pair, PairSizes, both
from tfshorttext.models.parts import NO_ENCODER
from tfshorttext.settings import Unused, setting, share, size


@dataclass(frozen=True)
class Settings:
    pooling: Literal["last", "attention", "self-attention"] = setting(
        "last", "How the LSTM's states become one vector."
    )
    embedding_dim: int = size(64, "The size of a token's vector.")
    units: int = size(64, "The width of the LSTM.")
    hidden_units: int = size(128, "The width of the last hidden layer.")
    dropout: float = share(0.15, "The share of features that training hides.")

    def unused(self) -> Unused:
        return NO_ENCODER


# They are trained as LBMA is, so that only the network differs.
_OF_LBMA_ALONE = vars(lbma.Settings()).keys() - vars(Settings()).keys()
_OF_LBMA_ALONE |= {"fusion", "svm_share", "word_evidence", "partner", "ngram_vectors", "vary_pairs"}
_OF_LBMA_ALONE |= {"augment"}
RECIPES = {
    name: {key: value for key, value in recipe.items() if key not in _OF_LBMA_ALONE}
    for name, recipe in lbma.RECIPES.items()
}


def build(settings: Settings, sizes: PairSizes) -> keras.Model:
    ids = pairs.pair_input("ids")
    words = both(pairs.embed(ids, sizes, settings.embedding_dim), layers.Dropout(settings.dropout))
    sentences = _encode(words, settings)
    features = [pairs.cosine(sentences), *pairs.differences(sentences)]
    hidden = pairs.hidden_layer(features, settings.hidden_units, settings.dropout)
    return pairs.matcher(ids, pairs.logit(hidden, settings.dropout), sentences=sentences)


def _encode(words: Pair, settings: Settings) -> Pair:
    states = both(words, layers.LSTM(settings.units, return_sequences=settings.pooling != "last"))
    if settings.pooling == "attention":
        return both(states, AdditiveAttention(settings.units))
    if settings.pooling == "self-attention":
        attention = layers.MultiHeadAttention(1, settings.units)
        return both(states, lambda tokens: attention(tokens, tokens), MaskedMeanPooling())
    return states
