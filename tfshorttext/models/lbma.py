"""LBMA (Li et al. 2021): an LSTM with multi-head attention and a matching CNN, beside a BiLSTM."""

from dataclasses import dataclass
from typing import Any, Literal

import keras
from keras import KerasTensor, layers

from tfshorttext.layers import (
    MaskedMaxPooling,
    MaskedMeanPooling,
    PositionalEncoding,
)
from tfshorttext.layers.dot_product_cnn import DotProductCNN
from tfshorttext.models import pairs
from tfshorttext.models.pairs import Pair, PairSizes, both


@dataclass(frozen=True)
class Settings:
    embedding_dim: int = 100
    # How loud the positions are beside the word vectors; 0 leaves them out.
    position_weight: float = 0.1
    units: int = 64
    heads: int = 8
    filters: int = 8
    # The size of a comparison of aligned tokens, which the paper lacks; 0 leaves it out.
    alignment_units: int = 128
    hidden_units: int = 128
    dropout: float = 0.2
    # What the SVM reads: the logit with the two similarities, or the whole hidden layer.
    semantic_features: Literal["scores", "hidden"] = "scores"


RECIPES: dict[str, dict[str, Any]] = {
    "default": {
        "fusion": "both",
        "vectors": "word2vec",
        "min_count": 2,
        "word_dropout": 0.1,
        "paraphrase_copies": 4,
        "contrast": 0.2,
        "epochs": 10,
        "min_steps": 300,
        "batch_size": 128,
        "learning_rate": 4e-3,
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

    sentences = _attend(forward, settings)
    similarities = [pairs.cosine(sentences), pairs.manhattan_similarity(sentences)]
    features = [
        DotProductCNN(settings.filters)(forward),
        *similarities,
        *pairs.differences(both(context, MaskedMaxPooling())),
    ]
    if settings.alignment_units:
        tokens = [layers.concatenate(parts) for parts in zip(context, words, strict=True)]
        features += pairs.aligned_differences(tokens, shared, settings.alignment_units)

    hidden = pairs.hidden_layer(features, settings.hidden_units, settings.dropout)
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
