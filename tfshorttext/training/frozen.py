"""Compute an encoder's frozen layers once, not once an epoch."""

import keras
import numpy as np
import tensorflow as tf

from tfshorttext.encoders.marks import last_frozen
from tfshorttext.training.devices import HOST
from tfshorttext.training.inference import Inference, call
from tfshorttext.training.progress import progress_bar
from tfshorttext.training.table import Batch, Sequences, Table

# The column in which the lower part hands its output to the upper.
_HIDDEN = "frozen_vectors"

_MAX_CACHE_BYTES = 4 * 2**30


class SplitNetwork:
    """A network as a frozen lower part, which never sees dropout, and a trainable upper part."""

    def __init__(self, network: keras.Model) -> None:
        self.lower, self.upper = None, network
        if (boundary := last_frozen(network)) is not None:
            hidden = boundary.output
            hidden.name = _HIDDEN
            self.lower = keras.Model(_sources(hidden), {_HIDDEN: hidden})
            self.upper = keras.Model({**network.input, _HIDDEN: hidden}, network.output)

    def __call__(self, batch: Batch, training: bool = False) -> Batch:
        if self.lower is not None and _HIDDEN not in batch:
            # The copy also sheds the Keras mask, which the upper part would warn about.
            batch = {**batch, _HIDDEN: tf.stop_gradient(call(self.lower, batch)[_HIDDEN])}
        return call(self.upper, batch, training)

    def cache(self, table: Table) -> Table:
        """The table with the lower part's output as a column, if that fits in memory."""
        if self.lower is None:
            return table
        hidden = self.lower.output[_HIDDEN]
        (ids,) = (table.columns[name] for name in self.lower.input)
        assert isinstance(ids, Sequences)
        dtype = tf.as_dtype(hidden.dtype)
        shape = ids.values.shape[0], hidden.shape[-1]
        if shape[0] * shape[1] * dtype.size > _MAX_CACHE_BYTES:
            return table
        values = np.zeros(shape, dtype.as_numpy_dtype)
        starts, lengths = ids.starts.numpy(), ids.lengths.numpy()
        with progress_bar("Frozen layers", len(table), "row") as bar:
            for rows, outputs in Inference(lambda batch: call(self.lower, batch)).batches(table):
                for row, vectors in zip(rows, outputs[_HIDDEN], strict=True):
                    values[starts[row] : starts[row] + lengths[row]] = vectors[: lengths[row]]
                bar.update(len(rows))
        with tf.device(HOST):
            column = Sequences(tf.constant(values), ids.starts, ids.lengths)
        return table.with_columns(**{_HIDDEN: column})


def _sources(tensor: keras.KerasTensor) -> dict[str, keras.KerasTensor]:
    return {source.name: source for source in keras.utils.get_source_inputs(tensor)}
