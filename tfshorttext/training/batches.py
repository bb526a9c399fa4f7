"""Which rows go into which batch."""

import numpy as np
import tensorflow as tf

from tfshorttext.training.table import Batch, Table

# Rows are sorted by length within this many batches: little padding, yet new batches each epoch.
_POOL = 40


def steps_per_epoch(rows: int, batch_size: int) -> int:
    return max(round(rows / batch_size), 1)


def shuffled_batches(
    lengths: np.ndarray, batch_size: int, epochs: int, seed: int
) -> list[np.ndarray]:
    """Every epoch's batches of row numbers, each with rows of similar length."""
    rng = np.random.default_rng(seed)
    steps = steps_per_epoch(len(lengths), batch_size)
    batches = []
    for _ in range(epochs):
        pools = np.array_split(rng.permutation(len(lengths)), max(steps // _POOL, 1))
        order = np.concatenate([pool[np.argsort(lengths[pool], kind="stable")] for pool in pools])
        epoch = np.array_split(order, steps)
        batches += [epoch[index] for index in rng.permutation(steps)]
    return batches


def sorted_batches(lengths: np.ndarray, tokens: int) -> list[np.ndarray]:
    """Each row once, shortest first, in batches of about `tokens` tokens."""
    order = np.argsort(lengths, kind="stable")
    batch = np.cumsum(lengths[order]) // tokens
    return np.split(order, np.flatnonzero(np.diff(batch)) + 1)


def as_dataset(table: Table, batches: list[np.ndarray]) -> tf.data.Dataset:
    rows = tf.constant(np.concatenate(batches))
    bounds = tf.constant(np.cumsum([0, *map(len, batches)]))

    def take(step: tf.Tensor) -> Batch:
        return table.take(rows[bounds[step] : bounds[step + 1]])

    return tf.data.Dataset.range(len(batches)).map(take)
