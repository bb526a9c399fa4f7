"""A single-label answer as a path through the tree, which stops where the model is unsure."""

from collections.abc import Sequence

import numpy as np
import tensorflow as tf

from tfshorttext.data.levels import depth_of
from tfshorttext.tasks.classification.confidence import Confidence, SignWeights, Verdict
from tfshorttext.tasks.classification.scope import pick
from tfshorttext.tasks.hierarchy.tree import Tree
from tfshorttext.training.table import Batch


def confidence_for(labels: Sequence[str], weights: SignWeights, least: float) -> Confidence:
    """Labels with one level get the plain `Confidence`, and so nothing more in their graph."""
    return Levels(labels, weights, least) if depth_of(labels) > 1 else Confidence(labels, weights)


class Levels(Confidence):
    """A node's confidence is the sum of the probabilities of the labels at and below it.

    Where no label reaches `least`, the answer is the deepest node that does.
    """

    def __init__(self, labels: Sequence[str], weights: SignWeights, least: float) -> None:
        super().__init__(labels, weights)
        self.least = least
        self.tree = tree = Tree(name for name, ok in zip(labels, self.in_scope, strict=True) if ok)
        places = {label: index for index, label in enumerate(labels)}
        # A parent that is no label itself reads a column of zeros after the last.
        self.label_of_node = np.array([places.get(node, len(labels)) for node in tree.nodes])
        self.node_of_label = np.array([tree.ids.get(label, 0) for label in labels], np.int32)
        self.names = tf.constant([*tree.nodes, ""])

    def answer(self, verdict: Verdict) -> Batch:
        flat, tree = super().answer(verdict), self.tree
        own = tf.gather(_padded(verdict.scores), self.label_of_node, axis=1)
        totals = tf.minimum(tree.totals(own), 1.0)
        ranks = tf.where(totals >= self.least, tree.depths + totals / 2, 0.0)
        clear = tf.argmax(ranks, axis=1, output_type=tf.int32)
        stops = (pick(verdict.scores, verdict.best) < self.least) & (pick(ranks, clear) > 0)
        best = tf.gather(self.node_of_label, verdict.best)
        node = tf.where(stops, clear, best)

        # The levels go on below that node, to its likeliest label.
        at_its_level = tf.gather(tree.paths.T, tf.gather(tree.depths, node) - 1)
        below = tf.argmax(tf.where(at_its_level == node[:, None], own, -1.0), 1, tf.int32)
        path = tf.gather(tree.paths, tf.where(stops, below, best))
        # A model that has an out-of-scope label gives that for a flagged message.
        kept = verdict.out_of_scope & (not self.in_scope.all())
        path = tf.where(kept[:, None], len(tree.nodes), path)
        return flat | {
            "label": tf.where(kept, flat["label"], tf.gather(self.names, node)),
            "confidence": tf.where(kept, flat["confidence"], pick(totals, node)),
            "level_labels": tf.gather(self.names, path),
            "level_confidences": pick(_padded(totals), path),
        }


def _padded(values: tf.Tensor) -> tf.Tensor:
    return tf.pad(values, [[0, 0], [0, 1]])
