"""Parts that the classifiers share."""

from dataclasses import dataclass

import keras
import numpy as np
from keras import KerasTensor, layers, ops

from tfshorttext.layers import MaskedConv1D, MaskedMaxPooling
from tfshorttext.models.encoder import Encoder
from tfshorttext.settings import Unused, setting, size, unused_if

# The names of two layers.
LOGITS, NGRAM_VECTORS = "label_logits", "ngram_vectors"
# What `Settings.unused` returns in a model that cannot read an encoder.
NO_ENCODER: Unused = {"encoder": "it learns its own vectors; `accurate` takes an encoder"}


@dataclass(frozen=True)
class NGramSettings:
    """A classifier whose settings extend these is given `ngrams` as an input."""

    ngrams: int = setting(0, "The most n-grams that get a vector.")
    ngram_dim: int = size(32, "The size of an n-gram's vector.")
    svm_weight: float = setting(0.0, "How much of a linear SVM on the n-grams joins the logits.")

    def unused(self) -> Unused:
        return unused_if(not self.ngrams, "ngrams is 0", "ngram_dim", "svm_weight")


@dataclass(frozen=True)
class ClassifierSizes:
    """What the data decides. Tokens come from `encoder` if there is one, else from an embedding."""

    labels: int
    vocabulary: int = 0
    vectors: np.ndarray | None = None
    ngrams: int = 0
    encoder: Encoder | None = None
    # One for each n-gram id; without them all count alike.
    ngram_weights: np.ndarray | None = None


def ids_input(name: str = "ids") -> KerasTensor:
    return keras.Input((None,), dtype="int32", name=name)


def ngrams_input(columns: int = 4) -> KerasTensor:
    return keras.Input((None, columns), dtype="int32", name="ngrams")


def ngram_bag(
    ngrams: KerasTensor,
    count: int,
    size: int,
    weights: np.ndarray | None = None,
    initial: np.ndarray | None = None,
) -> KerasTensor:
    """The weighted sum of the n-grams' vectors over the weights' length. Id 0 adds nothing."""
    weights = np.sign(np.arange(count), dtype=np.float32) if weights is None else weights
    weigh = layers.Embedding(count, 1, weights=weights[:, None], trainable=False, dtype="float32")
    found = ops.squeeze(weigh(ngrams), -1)
    vectors = layers.Embedding(count, size, weights=initial, dtype="float32", name=NGRAM_VECTORS)(
        ngrams
    )
    total = ops.einsum("btk,btkd->bd", found, vectors)
    return total / ops.sqrt(ops.expand_dims(ops.sum(found * found, axis=(1, 2)), -1) + 1)


def embedding(vocabulary: int, size: int, vectors: np.ndarray | None = None) -> layers.Embedding:
    """A masking embedding. Initial `vectors` decide its size."""
    if vectors is None:
        return layers.Embedding(vocabulary, size, mask_zero=True)
    return layers.Embedding(*vectors.shape, mask_zero=True, weights=vectors)


def token_vectors(ids: KerasTensor, sizes: ClassifierSizes, embedding_dim: int) -> KerasTensor:
    if sizes.encoder is not None:
        return sizes.encoder(ids)
    return embedding(sizes.vocabulary, embedding_dim, sizes.vectors)(ids)


def self_attention(sequence: KerasTensor, heads: int) -> KerasTensor:
    size = max(sequence.shape[-1] // heads, 1)
    return layers.MultiHeadAttention(heads, size)(sequence, sequence)


def max_pooled_cnn(sequence: KerasTensor, filters: int, widths: tuple[int, ...]) -> KerasTensor:
    """Kim's TextCNN."""
    maps = [MaskedConv1D(filters, width, "relu")(sequence) for width in widths]
    return layers.concatenate([MaskedMaxPooling()(feature_map) for feature_map in maps])


def classifier(
    inputs: list[KerasTensor], features: KerasTensor, labels: int, dropout: float, **dense: object
) -> keras.Model:
    """End a model with dropout and a linear layer. It outputs `logits` and `features`.

    An `ngram_bag` must be the last of the features.
    """
    head = layers.Dense(labels, dtype="float32", name=LOGITS, **dense)
    logits = head(layers.Dropout(dropout)(features))
    outputs = {"logits": logits, "features": layers.Identity(dtype="float32")(features)}
    return keras.Model({tensor.name: tensor for tensor in inputs}, outputs)
