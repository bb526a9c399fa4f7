"""Run a network over a table, outside training."""

from collections.abc import Callable, Iterator
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from tfshorttext.training.batches import sorted_batches
from tfshorttext.training.devices import HOST, device_errors
from tfshorttext.training.table import Batch, Table

Arrays = dict[str, np.ndarray]

_TOKENS_A_BATCH = 2048


def call(network: keras.Model, batch: Batch, training: bool = False) -> Batch:
    """Call a network, whose inputs and outputs are dicts, on the columns that it reads."""
    return network({name: batch[name] for name in network.input}, training=training)


class Inference:
    """Applies `forward` to tables that have the same columns, tracing it once."""

    def __init__(self, forward: Callable[[Batch], Batch]) -> None:
        self.forward = forward
        self.traced: Callable[[Batch], Batch] | None = None

    def batches(self, table: Table) -> Iterator[tuple[np.ndarray, Arrays]]:
        """Row numbers with their outputs, shortest rows first."""
        if self.traced is None:
            self.traced = tf.function(self.forward, [table.spec()], autograph=False)
        # No tf.data here: starting a pipeline each epoch costs more than a small dev part does.
        for rows in sorted_batches(table.lengths(), _TOKENS_A_BATCH):
            with tf.device(HOST):
                batch = table.take(tf.constant(rows))
            with device_errors():
                outputs = {name: value.numpy() for name, value in self.traced(batch).items()}
            yield rows, outputs

    def __call__(self, table: Table) -> Arrays:
        """The outputs in row order, as float32 or integers. Sequences are padded with zeros."""
        chunks = list(self.batches(table))
        joined = {}
        for name, first in chunks[0][1].items():
            shape = np.max([outputs[name].shape for _, outputs in chunks], axis=0)
            dtype = first.dtype if first.dtype.kind in "biu" else np.float32
            joined[name] = np.zeros((len(table), *shape[1:]), dtype)
            for rows, outputs in chunks:
                place: Any = rows, *map(slice, outputs[name].shape[1:])
                joined[name][place] = outputs[name]
        return joined


def infer(network: keras.Model, table: Table) -> Arrays:
    return Inference(lambda batch: call(network, batch))(table)
