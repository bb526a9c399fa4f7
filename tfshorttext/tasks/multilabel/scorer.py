"""What either way of training a multi-label model hands over, and the rows that both add."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import keras
import numpy as np
import tensorflow as tf
from scipy import sparse
from sklearn.preprocessing import normalize

from tfshorttext.data.examples import Example
from tfshorttext.data.levels import with_ancestors
from tfshorttext.tasks.classification.counting import rarities, unit_rows
from tfshorttext.tasks.classification.features import MessageFeatures
from tfshorttext.tasks.classification.scope import far_flags
from tfshorttext.tasks.hierarchy.tree import Tree
from tfshorttext.training.table import Batch

_COMPARED_ROWS = 1500


class Scorer(NamedTuple):
    features: MessageFeatures
    networks: dict[str, keras.Model]
    # From the features, [batch, nodes].
    logits: Callable[[Batch], tf.Tensor]
    # Rows that it, or the same model on the other folds, was not fitted on, with their logits.
    held_rows: list[Example]
    held_logits: np.ndarray
    # The same for everyday messages on other topics.
    stray_logits: np.ndarray
    # What happens to a message first, if anything.
    rewrite: Callable[[tf.Tensor], tf.Tensor] | None = None


def label_flags(rows: Sequence[Example], tree: Tree) -> np.ndarray:
    """[rows, nodes]. A row has each of its labels' ancestors too."""
    flags = np.zeros((len(rows), len(tree.nodes)), bool)
    for own, row in zip(flags, rows, strict=True):
        own[[tree.ids[node] for node in with_ancestors(row.label_set) if node in tree.ids]] = True
    return flags


def strays(
    words: sparse.csr_array, own: np.ndarray, everyday: np.ndarray, vectors: Any = None
) -> np.ndarray:
    """Those of the `everyday` rows that are far from the user's `own`, and so have no label.

    Where every training row has a label, only they teach that a message may have none.
    """
    sample = own[:: len(own) // _COMPARED_ROWS + 1]
    rarity = rarities(words[own])
    views = [(unit_rows(words[sample], rarity), unit_rows(words[everyday], rarity))]
    if vectors is not None and vectors.size:
        centred = normalize(vectors - vectors[own].mean(axis=0))
        views.append((centred[sample], centred[everyday]))
    return everyday[far_flags(views)]
