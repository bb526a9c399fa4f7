"""Gradient steps under any `tf.distribute` strategy."""

from collections.abc import Iterator

import keras
import numpy as np
import tensorflow as tf

from tfshorttext.training.batches import as_dataset
from tfshorttext.training.devices import choose_strategy
from tfshorttext.training.frozen import SplitNetwork
from tfshorttext.training.objective import Objective
from tfshorttext.training.optimizers import summed_over_replicas
from tfshorttext.training.table import Batch, Table, without_autotune


def take_steps(
    split: SplitNetwork,
    optimizer: keras.Optimizer,
    objective: Objective,
    table: Table,
    batches: list[np.ndarray],
    weights: list[keras.Variable],
) -> Iterator[float]:
    """Train on each batch in turn, and yield its mean loss.

    Keras's `fit` is not used because it fails under `MultiWorkerMirroredStrategy`.
    """
    strategy = choose_strategy()
    replicas = strategy.num_replicas_in_sync

    def local_shards(context: tf.distribute.InputContext) -> tf.data.Dataset:
        local = replicas // context.num_input_pipelines
        first = context.input_pipeline_id * local
        # A batch with fewer rows than there are replicas repeats them, so that no shard is empty.
        shards = [
            np.resize(rows, max(len(rows), replicas))[replica::replicas]
            for rows in batches
            for replica in range(first, first + local)
        ]
        return without_autotune(as_dataset(table, shards).map(objective.perturb))

    def replica_step(batch: Batch) -> tf.Tensor:
        with tf.GradientTape() as tape:
            losses = objective.loss(split(batch, training=True), batch)
            loss = (tf.reduce_mean(losses) + sum(split.upper.losses)) / replicas
            scaled = optimizer.scale_loss(loss)
        optimizer.apply(summed_over_replicas(tape.gradient(scaled, weights)), weights)
        return loss

    @tf.function(autograph=False)
    def step(iterator: Iterator[Batch]) -> tf.Tensor:
        return strategy.reduce("SUM", strategy.run(replica_step, (next(iterator),)), axis=None)

    iterator = iter(strategy.distribute_datasets_from_function(local_shards))
    traced = step.get_concrete_function(iterator)
    for _ in batches:
        yield float(traced(iterator))
