"""Training and scoring a Keras network on a `Table` of features."""

from typing import Any

import keras

from tfshorttext.training.batches import as_dataset, shuffled_batches, sorted_batches
from tfshorttext.training.table import Batch, Table


def fit(
    network: keras.Model, train: Table, dev: Table, epochs: int, batch_size: int
) -> dict[str, list[float]]:
    """Keras's `fit` on the column `target`. It keeps the epoch with the lowest dev loss."""
    batches = shuffled_batches(train.lengths(), batch_size, epochs, seed=0)
    best = keras.callbacks.EarlyStopping(patience=epochs, restore_best_weights=True)
    return network.fit(
        _dataset(network, train, batches).repeat(),
        validation_data=_dataset(network, dev),
        epochs=epochs,
        steps_per_epoch=len(batches) // epochs,
        callbacks=[best],
        shuffle=False,
        verbose=0,
    ).history


def accuracy(network: keras.Model, table: Table) -> float:
    return 100 * network.evaluate(_dataset(network, table), verbose=0, return_dict=True)["accuracy"]


def _dataset(network: keras.Model, table: Table, batches: Any = None) -> Any:
    """Each batch has rows of similar length, so that little time goes on padding."""

    def inputs_and_target(batch: Batch) -> tuple[Any, Any]:
        inputs = tuple(batch[tensor.name] for tensor in network.inputs)
        return inputs if len(inputs) > 1 else inputs[0], batch["target"]

    batches = batches or sorted_batches(table.lengths(), 2048)
    return as_dataset(table, batches).map(inputs_and_target)
