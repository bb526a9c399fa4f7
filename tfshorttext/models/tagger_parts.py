"""Parts that the slot taggers share: features in, and tag scores out to a CRF."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

import keras
import numpy as np
from keras import KerasTensor, layers, ops

from tfshorttext.layers import CRF, ApplyMask
from tfshorttext.layers.base import Tensor
from tfshorttext.layers.embedding_sum import EmbeddingSum
from tfshorttext.layers.lattice import Lattice
from tfshorttext.models.encoder import Encoder
from tfshorttext.settings import Unused, setting, share, size, unused_if

Feature = Literal["tokens", "bigrams", "spellings", "words", "boundaries", "classes", "marks"]
# Those that need the segmenter.
WORD_FEATURES = ("words", "boundaries", "classes")

# A token begins, is inside, ends or alone is a word or a lexicon entry: places 1 to 4.
PLACES = 4

TRAINING: dict[str, Any] = {
    "epochs": 10,
    "min_steps": 600,
    "batch_size": 32,
    "learning_rate": 5e-3,
    "weight_decay": 0.05,
    "clip_norm": 5.0,
}
# What the paper's recipes leave out.
PLAIN: dict[str, Any] = {**TRAINING, "vary_values": False, "share_tags": False}


@dataclass(frozen=True)
class TaggerSettings:
    features: tuple[Feature, ...] = setting(get_args(Feature), "What is known of each token.")
    embedding_dim: int = size(128, "The size of a token's vector.")
    dropout: float = share(0.3, "The share of features that training hides.")
    word_dropout: float = share(0.1, "The share of tokens and words whose vectors training hides.")
    share_tags: bool = setting(True, "Let slots such as from.city and to.city share weights.")

    @property
    def read_features(self) -> tuple[str, ...]:
        return self.features

    @property
    def segments(self) -> bool:
        return any(feature in WORD_FEATURES for feature in self.read_features)

    def unused(self) -> Unused:
        learnt = {"tokens", "bigrams", "words"} & set(self.features)
        return unused_if(not learnt, "it learns no vectors for tokens", "word_dropout")


@dataclass(frozen=True)
class TaggerSizes:
    """What the data decides.

    `slots` has a name for each role of a slot, and `owners` has the number of each one's lexicon.
    By default, that is its own place.
    """

    slots: tuple[str, ...]
    tokens: int = 0
    bigrams: int = 0
    spellings: int = 0
    words: int = 0
    classes: int = 0
    lexicons: int = 0
    intents: int = 0
    vectors: np.ndarray | None = None
    encoder: Encoder | None = None
    owners: tuple[int, ...] = ()

    @property
    def tags(self) -> list[str]:
        return ["O", *(f"{prefix}-{slot}" for prefix in "BI" for slot in self.slots)]


class Inputs(dict[str, KerasTensor]):
    """Makes each int32 input at its first use, so that a model asks only for what it reads."""

    _SHAPES = {"intent": (), "bigrams": (None, 2), "spellings": (None, 3), "marks": (None, None)}

    def __missing__(self, name: str) -> KerasTensor:
        self[name] = keras.Input(self._SHAPES.get(name, (None,)), dtype="int32", name=name)
        return self[name]

    def masked(self, sequence: KerasTensor) -> KerasTensor:
        return ApplyMask()([sequence, ops.not_equal(self["ids"], 0)])


def mark_places(marks: KerasTensor) -> KerasTensor:
    return ops.where(ops.equal(marks, 0), 0, ops.mod(marks - 1, PLACES) + 1)


def word_vectors(inputs: Inputs, sizes: TaggerSizes, size: int) -> KerasTensor:
    """For each token, the vector of the word that it is part of."""
    if sizes.vectors is None:
        return layers.Embedding(sizes.words, size)(inputs["words"])
    table = layers.Embedding(*sizes.vectors.shape, weights=sizes.vectors)
    return layers.Dense(size, use_bias=False)(table(inputs["words"]))


def token_parts(inputs: Inputs, settings: TaggerSettings, sizes: TaggerSizes) -> list[KerasTensor]:
    """A vector of `embedding_dim` for each feature of a token."""
    size, features = settings.embedding_dim, settings.features
    identity, parts = [], []
    if "tokens" in features:
        identity.append(layers.Embedding(sizes.tokens, size)(inputs["ids"]))
    if "bigrams" in features:
        identity.append(EmbeddingSum(sizes.bigrams, size)(inputs["bigrams"]))
    if "words" in features:
        identity.append(word_vectors(inputs, sizes, size))
    if identity:
        hide = layers.Dropout(settings.word_dropout, noise_shape=(None, None, 1))
        parts.append(hide(sum(identity[1:], identity[0])))
    if "spellings" in features:
        parts.append(EmbeddingSum(sizes.spellings, size)(inputs["spellings"]))
    if "boundaries" in features:
        parts.append(layers.Embedding(PLACES + 1, size)(inputs["boundaries"]))
    if "classes" in features:
        parts.append(layers.Embedding(sizes.classes, size)(inputs["classes"]))
    if "marks" in features and sizes.lexicons:
        marks = inputs["marks"]
        parts.append(EmbeddingSum(sizes.lexicons * PLACES + 1, size)(marks))
        parts.append(layers.Embedding(PLACES + 1, size)(mark_places(marks[:, :, 0])))
    return parts


def fuse(parts: list[KerasTensor], dropout: float) -> KerasTensor:
    return layers.Dropout(dropout)(layers.LayerNormalization()(sum(parts[1:], parts[0])))


def bilstm(sequence: KerasTensor, units: int) -> KerasTensor:
    return layers.Bidirectional(layers.LSTM(units, return_sequences=True))(sequence)


def tagger(
    inputs: Inputs, states: KerasTensor, settings: TaggerSettings, sizes: TaggerSizes
) -> keras.Model:
    """End a model with tag scores and a CRF. Its output `crf` suits `CRFLoss` and `CRF.decode`."""
    states = layers.Dropout(settings.dropout)(states)
    scores = layers.Dense(len(sizes.tags))(states)
    if settings.share_tags:
        scores += _shared_scores(states, sizes.tags)
    if "marks" in settings.features and sizes.lexicons:
        trust = 2 * layers.Dense(1, kernel_initializer="zeros", bias_initializer="ones")(states)
        scores += trust * _listed_scores(inputs["marks"], sizes)
    outputs = {"crf": CRF(sizes.tags)(inputs.masked(scores))}
    return keras.Model(dict(inputs), outputs)


def lattice_reader(network: keras.Model) -> Callable[[dict[str, Tensor]], Lattice]:
    """From a tagger's inputs to its lattice, without the cost of packing and unpacking it."""
    crf = next(layer for layer in network.layers if isinstance(layer, CRF))
    # The layer's inputs are the emissions and their mask.
    emit = keras.Model(network.input, crf.input)
    return lambda batch: crf.lattice(*emit({name: batch[name] for name in network.input}))


def _shared_scores(states: KerasTensor, tags: list[str]) -> KerasTensor:
    parts = [{tag[:2], f"={tag[2:]}", *re.split(r"[._]|::", tag[2:])} for tag in tags]
    names = sorted(set().union(*parts))
    spread = layers.Dense(len(tags), use_bias=False, trainable=False)
    scores = spread(layers.Dense(len(names), kernel_initializer="zeros")(states))
    spread.set_weights([np.array([[name in own for own in parts] for name in names], np.float32)])
    return scores


def _listed_scores(marks: KerasTensor, sizes: TaggerSizes) -> KerasTensor:
    """Each mark votes for tags, at first for its own slot's, so a rare slot's lexicon works too."""
    votes = own_slot_votes(sizes.lexicons, sizes.owners or range(len(sizes.slots)))
    return EmbeddingSum(*votes.shape, weights=votes)(marks)


def own_slot_votes(lexicons: int, owners: Sequence[int]) -> np.ndarray:
    """[marks, tags]: 1 for the tag that a mark stands for in each role of its lexicon's slot."""
    votes = np.zeros((lexicons * PLACES + 1, 2 * len(owners) + 1), np.float32)
    for slot, lexicon in enumerate(owners):
        begin, inside = 1 + slot, 1 + len(owners) + slot
        votes[lexicon * PLACES + np.arange(1, PLACES + 1), [begin, inside, inside, begin]] = 1
    return votes
