"""A tree of labels, and values summed or compared up its branches in the graph."""

from collections.abc import Iterable

import numpy as np
import tensorflow as tf

from tfshorttext.data.levels import path_of, with_ancestors


class Tree:
    """`nodes` are the labels and all of their ancestors. Values are [batch, nodes]."""

    def __init__(self, labels: Iterable[str]) -> None:
        self.nodes = with_ancestors(labels)
        self.ids = {node: index for index, node in enumerate(self.nodes)}
        paths = [[self.ids[above] for above in path_of(node)] for node in self.nodes]
        self.depths = np.array(list(map(len, paths)), np.int32)
        self.depth = int(self.depths.max())
        # [nodes, depth]: each node's ancestors and then itself, padded with one past the last id.
        self.paths = np.array([p + [len(paths)] * (self.depth - len(p)) for p in paths], np.int32)
        self._lower, levels = np.nonzero(self.paths < len(paths))
        self._upper = self.paths[self._lower, levels]

    def totals(self, values: tf.Tensor) -> tf.Tensor:
        """Each node's value plus those of all the nodes below it."""
        below = tf.gather(tf.transpose(values), self._lower)
        return tf.transpose(tf.math.unsorted_segment_sum(below, self._upper, len(self.nodes)))

    def highest(self, values: tf.Tensor) -> tf.Tensor:
        """The highest of each node's value and those of all the nodes below it."""
        below = tf.gather(tf.transpose(values), self._lower)
        return tf.transpose(tf.math.unsorted_segment_max(below, self._upper, len(self.nodes)))

    def lowest_of(self, chosen: tf.Tensor) -> tf.Tensor:
        """Flags for the chosen nodes that have no chosen node below them."""
        return chosen & (self.totals(tf.cast(chosen, tf.float32)) == 1)
