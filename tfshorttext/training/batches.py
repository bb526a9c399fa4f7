"""Which rows go into which batch."""

import math

import numpy as np
import tensorflow as tf

from tfshorttext.training.settings import TrainSettings
from tfshorttext.training.table import Batch, Table

# Rows are sorted by length within this many batches: little padding, yet new batches each epoch.
_POOL = 40
# More passes than this over a few rows teach nothing new.
_MOST_EXTRA_EPOCHS = 60


def steps_per_epoch(rows: int, batch_size: int) -> int:
    return max(round(rows / batch_size), 1)


def planned_epochs(rows: int, settings: TrainSettings) -> int:
    steps = steps_per_epoch(rows, settings.batch_size)
    return max(settings.epochs, min(math.ceil(settings.min_steps / steps), _MOST_EXTRA_EPOCHS))


def shuffled_batches(
    lengths: np.ndarray, batch_size: int, epochs: int, seed: int, versions: int = 1
) -> list[np.ndarray]:
    """Every epoch's batches of row numbers, each with rows of similar length.

    A table may hold several `versions` of the data, end to end. Epochs take them in turn.
    """
    rng, rows = np.random.default_rng(seed), len(lengths) // versions
    steps = steps_per_epoch(rows, batch_size)
    batches = []
    for number in range(epochs):
        shuffled = rng.permutation(rows) + number % versions * rows
        pools = np.array_split(shuffled, max(steps // _POOL, 1))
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
