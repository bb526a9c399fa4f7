"""`accurate` and `fast` on few rows: one linear layer over n-grams and a sentence vector."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import keras
import numpy as np
from keras import layers

from tfshorttext.models.encoder import Encoder
from tfshorttext.models.parts import ids_input, ngram_bag, ngrams_input
from tfshorttext.settings import setting


@dataclass(frozen=True)
class MethodSettings:
    """A classifier whose settings extend these becomes the linear model on few rows."""

    method: Literal["auto", "linear", "network"] = setting(
        "auto", "`auto` is `linear` on few rows, unless a setting of the network is named."
    )


class LinearWeights(NamedTuple):
    # [n-grams], and [n-grams, labels].
    rarities: np.ndarray
    by_ngram: np.ndarray
    # [width], and [width, labels]. The width is 0 without an encoder.
    centre: np.ndarray
    by_dimension: np.ndarray
    # [labels], added to the logits.
    offsets: np.ndarray


def build_reader(encoder: Encoder) -> keras.Model:
    """From word pieces to the unit `vector` of their text."""
    ids = ids_input()
    vector = layers.UnitNormalization()(encoder(ids, pooling="mean"))
    return keras.Model({"ids": ids}, {"vector": vector})


def build(weights: LinearWeights, columns: int, reader: keras.Model | None) -> keras.Model:
    """Outputs `logits` and `features`, as every classifier does."""
    ngrams = ngrams_input(columns)
    count, labels = weights.by_ngram.shape
    logits = ngram_bag(ngrams, count, labels, weights.rarities, weights.by_ngram)
    logits = layers.Rescaling(1.0, weights.offsets.tolist())(logits)
    if reader is None:
        outputs = {"logits": logits, "features": layers.Identity()(logits)}
        return keras.Model({"ngrams": ngrams}, outputs)
    vector = reader.output["vector"]
    centred = layers.Rescaling(1.0, (-weights.centre).tolist())(vector)
    head = layers.Dense(labels, use_bias=False)
    logits += head(layers.UnitNormalization()(centred))
    head.set_weights([weights.by_dimension])
    return keras.Model({**reader.input, "ngrams": ngrams}, {"logits": logits, "features": vector})
