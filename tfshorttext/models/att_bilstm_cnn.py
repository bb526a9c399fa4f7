"""Att-BiLSTM-CNN (Shi et al. 2018): convolution, a peephole BiLSTM, then attention."""

from dataclasses import dataclass
from typing import Literal

import keras
from keras import KerasTensor, layers

from tfshorttext.layers import AdditiveAttention, MaskedConv1D, PeepholeLSTM
from tfshorttext.models.parts import (
    ClassifierSizes,
    NGramSettings,
    classifier,
    ids_input,
    max_pooled_cnn,
    ngram_bag,
    ngrams_input,
    token_vectors,
)
from tfshorttext.settings import Unused, setting, share, size, unused_if


@dataclass(frozen=True)
class Settings(NGramSettings):
    recurrent: Literal["attention", "lstm", "none"] = setting(
        "attention", "`lstm` and `none` are the paper's baselines: LSTM + CNN, and Kim's CNN."
    )
    embedding_dim: int = size(128, "The size of a token's vector.")
    filters: int = size(128, "Filters of each width.")
    window: int = size(3, "The convolution's width, in tokens.")
    units: int = size(128, "The width of the recurrent layer, in each direction.")
    embedding_dropout: float = share(0.3, "The share of the token vectors that training hides.")
    recurrent_dropout: float = share(0.3, "The share of the BiLSTM's states that training hides.")
    dropout: float = share(0.5, "The share of features that training hides.")
    max_norm: float = setting(3.0, "The longest that a label's weight vector may be.")
    l2: float = setting(0.0, "The penalty on the last layer's squared weights.")

    def unused(self) -> Unused:
        return (
            super().unused()
            | unused_if(self.recurrent != "attention", "it has no BiLSTM", "recurrent_dropout")
            | unused_if(self.recurrent == "none", "it is Kim's CNN", "window", "units")
        )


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
        "weigh_rare_labels": False,
        "use_answers": True,
        "unit": "word",
        "vectors": "word2vec",
        "embedding_dim": 300,
        "embedding_dropout": 0.5,
        "recurrent_dropout": 0.5,
        "l2": 1e-4,
        "optimizer": "sgd",
        "learning_rate": 0.01,
        "schedule": "constant",
        "batch_size": 50,
        "epochs": 40,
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
