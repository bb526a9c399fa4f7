"""LBMA (Li et al. 2021): an LSTM with multi-head attention and a matching CNN, beside a BiLSTM."""

from dataclasses import dataclass
from typing import Any, Literal

import keras
from keras import KerasTensor, layers

from tfshorttext.layers import (
    DotProductCNN,
    MaskedMaxPooling,
    MaskedMeanPooling,
    PositionalEncoding,
)
from tfshorttext.models import pairs
from tfshorttext.models.pairs import Pair, PairSizes, both
from tfshorttext.models.parts import NO_ENCODER
from tfshorttext.settings import Unused, setting, share, size


@dataclass(frozen=True)
class Settings:
    embedding_dim: int = size(64, "The size of a token's vector.")
    position_weight: float = setting(0.1, "How strong the positions are beside the word vectors.")
    units: int = size(64, "The width of the recurrent layer, in each direction.")
    heads: int = setting(8, "Attention heads; 0 leaves the attention out.")
    filters: int = size(8, "Filters of the CNN that reads the two texts' dot products.")
    alignment_units: int = setting(
        96, "The width of the token alignment, which the paper lacks; 0 leaves it out."
    )
    hidden_units: int = size(128, "The width of the last hidden layer.")
    dropout: float = share(0.15, "The share of features that training hides.")
    semantic_features: Literal["scores", "hidden"] = setting(
        "scores", "Whether the SVM reads the network's logit or its hidden layer."
    )

    def unused(self) -> Unused:
        return NO_ENCODER


RECIPES: dict[str, dict[str, Any]] = {
    "default": {
        "fusion": "stacked",
        "partner": "fast",
        "ngram_vectors": 128,
        "word_evidence": True,
        "vectors": "word2vec",
        "min_count": 2,
        "word_dropout": 0.1,
        "augment": "auto",
        "grow_to": 72_000,
        "vary_pairs": True,
        "contrast": 0.2,
        "epochs": 3,
        "min_steps": 150,
        "batch_size": 128,
        "learning_rate": 6e-3,
        "clip_norm": 1.0,
    },
    "paper": {
        "fusion": "both",
        "svm_share": 0.1,
        "semantic_features": "hidden",
        "unit": "word",
        "drop_symbols": True,
        "drop_stop_words": True,
        "correct_typos": True,
        "vectors": "word2vec",
        "embedding_dim": 300,
        "position_weight": 1.0,
        "alignment_units": 0,
        "dropout": 0.5,
        "epochs": 20,
        "patience": 3,
        "batch_size": 512,
        "learning_rate": 1e-3,
        "schedule": "constant",
    },
}


def build(settings: Settings, sizes: PairSizes) -> keras.Model:
    ids, shared = pairs.pair_input("ids"), pairs.pair_input("shared")
    words = _with_positions(pairs.embed(ids, sizes, settings.embedding_dim), settings)
    words = both(words, layers.Dropout(settings.dropout))
    forward = both(words, layers.LSTM(settings.units, return_sequences=True))
    context = both(words, layers.Bidirectional(layers.LSTM(settings.units, return_sequences=True)))

    # Keras's attention strips the mask from the tensor that it is given, so it gets a copy.
    sentences = _attend(pairs.masked(forward, ids), settings)
    pooled = both(context, MaskedMaxPooling())
    similarities = [pairs.cosine(sentences), pairs.manhattan_similarity(sentences)]
    features = [DotProductCNN(settings.filters)(forward), *pairs.differences(pooled)]
    if units := settings.alignment_units:
        features += pairs.aligned_differences(pairs.join(context, words), ids, shared, units)
        sentences = both(pairs.join(sentences, pooled), layers.Dense(units))
        similarities.append(pairs.cosine(sentences))

    hidden = pairs.hidden_layer(features + similarities, settings.hidden_units, settings.dropout)
    logits = pairs.logit(hidden, settings.dropout)
    semantic = [hidden] if settings.semantic_features == "hidden" else [logits]
    inputs = ids + shared if settings.alignment_units else ids
    return pairs.matcher(inputs, logits, layers.concatenate(semantic + similarities), sentences)


def _with_positions(words: Pair, settings: Settings) -> Pair:
    if not (weight := settings.position_weight):
        return words
    return both(
        words, layers.Rescaling(1 / weight), PositionalEncoding(base=1000), layers.Rescaling(weight)
    )


def _attend(states: Pair, settings: Settings) -> list[KerasTensor]:
    if not settings.heads:
        return both(states, MaskedMeanPooling())
    attention = layers.MultiHeadAttention(settings.heads, max(settings.units // settings.heads, 1))
    return both(states, lambda tokens: attention(tokens, tokens), MaskedMeanPooling())
