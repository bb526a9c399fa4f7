"""What either way of training a classifier hands over."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import keras
import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Example
from tfshorttext.tasks.classification.confidence import SignWeights
from tfshorttext.tasks.classification.features import MessageFeatures
from tfshorttext.tasks.classification.scope import Scope
from tfshorttext.training.inference import Arrays, Inference, call
from tfshorttext.training.table import Batch, Table


class Classifier(NamedTuple):
    features: MessageFeatures
    network: keras.Model
    scope: Scope
    sign_weights: SignWeights
    # Rows that it, or the same model on the other folds, was not fitted on, and `Scope.evidence`.
    held_rows: list[Example]
    held: Arrays
    # What happens to a message first, if anything.
    rewrite: Callable[[tf.Tensor], tf.Tensor] | None = None


def label_ids(rows: Sequence[Example], labels: Sequence[str]) -> np.ndarray:
    ids: dict[str | None, int] = {label: index for index, label in enumerate(labels)}
    return np.array([ids.get(row.label, -1) for row in rows], int)


def with_words(network: keras.Model, batch: Batch) -> Batch:
    """The network's outputs, and the words that `Scope` reads beside them."""
    return call(network, batch) | {"words": batch["words"]}


def reader_of(network: keras.Model, features: MessageFeatures) -> Callable[[list[str]], Arrays]:
    forward = Inference(lambda batch: with_words(network, batch))
    return lambda texts: forward(Table.of(features, texts))
