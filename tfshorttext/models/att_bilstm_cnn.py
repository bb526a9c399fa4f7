"""Att-BiLSTM-CNN (Shi et al. 2018): convolution, a peephole BiLSTM, then attention."""

from dataclasses import dataclass
from typing import Literal

import keras
from keras import KerasTensor, layers

from tfshorttext.layers import AdditiveAttention, MaskedConv1D, PeepholeLSTM
from tfshorttext.models.parts import (
    ClassifierSizes,
    classifier,
    ids_input,
    max_pooled_cnn,
    ngram_bag,
    ngrams_input,
    token_vectors,
)


@dataclass(frozen=True)
class Settings:
    # "lstm" and "none" are the paper's baselines: LSTM + CNN, and Kim's CNN.
    recurrent: Literal["attention", "lstm", "none"] = "attention"
    embedding_dim: int = 128
    # With the setting `ngrams`, a bag of them joins the features. The paper has none.
    ngram_dim: int = 32
    filters: int = 128
    window: int = 3
    units: int = 128
    embedding_dropout: float = 0.3
    recurrent_dropout: float = 0.3
    dropout: float = 0.5
    max_norm: float = 3.0
    l2: float = 0.0


RECIPES = {
    "default": {
        "use_answers": True,
        "epochs": 8,
        "min_steps": 1000,
        "batch_size": 50,
        "learning_rate": 4e-3,
        "word_dropout": 0.1,
        "ngrams": 100_000,
        "svm_weight": 3.0,
        "fold_case": False,
        "label_smoothing": 0.1,
        "min_count": 2,
    },
    "paper": {
        "use_answers": True,
        "unit": "word",
        "vectors": "word2vec",
        "embedding_dim": 300,
        "embedding_dropout": 0.5,
        "recurrent_dropout": 0.5,
        "l2": 1e-4,
        "optimizer": "sgd",
        "learning_rate": 0.05,
        "schedule": "constant",
        "batch_size": 50,
        "epochs": 25,
        "patience": 5,
    },
}


def build(settings: Settings, sizes: ClassifierSizes) -> keras.Model:
    ids = ids_input()
    vectors = token_vectors(ids, sizes, settings.embedding_dim)
    features = _sentence(layers.Dropout(settings.embedding_dropout)(vectors), settings)
    inputs = [ids]
    if sizes.ngrams:
        inputs.append(ngrams_input())
        bag = ngram_bag(inputs[1], sizes.ngrams, settings.ngram_dim, sizes.ngram_weights)
        features = layers.concatenate([features, bag])
    return classifier(
        inputs,
        features,
        sizes.labels,
        settings.dropout,
        kernel_constraint=keras.constraints.MaxNorm(settings.max_norm),
        kernel_regularizer=keras.regularizers.L2(settings.l2) if settings.l2 else None,
    )


def _sentence(vectors: KerasTensor, settings: Settings) -> KerasTensor:
    if settings.recurrent == "none":
        return max_pooled_cnn(vectors, settings.filters, (3, 4, 5))
    local = MaskedConv1D(settings.filters, settings.window, "tanh")(vectors)
    if settings.recurrent == "lstm":
        return layers.LSTM(settings.units)(local)
    lstm = PeepholeLSTM(settings.units, return_sequences=True)
    states = layers.Bidirectional(lstm, merge_mode="sum")(local)
    states = layers.Dropout(settings.recurrent_dropout)(states)
    return layers.Activation("tanh")(AdditiveAttention()(states))
