"""The one way to fit: build under the strategy, train, and hand back a plain float32 network."""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import keras
import numpy as np

from tfshorttext.training.cudnn import allow_empty_rows
from tfshorttext.training.devices import (
    choose_precision,
    choose_strategy,
    describe_devices,
    device_errors,
    gpu_fault,
    has_gpu,
)
from tfshorttext.training.fitting import Fitting
from tfshorttext.training.inference import Arrays
from tfshorttext.training.objective import Objective
from tfshorttext.training.settings import TrainSettings
from tfshorttext.training.table import Table

log = logging.getLogger("tfshorttext")


class Fitted(NamedTuple):
    network: keras.Model
    # Empty if there was no dev table.
    dev_outputs: Arrays


@dataclass(frozen=True)
class Trainer:
    """Checkpoints go into `folder`, and a fit that finds its own there goes on from it."""

    settings: TrainSettings
    folder: Path
    # Whether the network has a pretrained encoder.
    large: bool = False
    history: list[dict[str, Any]] = field(default_factory=list)

    def build(self, make: Callable[[], keras.Model]) -> keras.Model:
        """Call `make` with the seed, precision and devices of this run."""
        keras.utils.set_random_seed(self.settings.seed)
        previous = keras.config.dtype_policy()
        precision = choose_precision(self.settings.precision, self.large)
        log.info(f"Using {describe_devices()}, in {precision}.")
        if gpu_fault():
            log.warning(gpu_fault())
        keras.config.set_dtype_policy(precision)
        try:
            with device_errors(), choose_strategy().scope():
                network = make()
        finally:
            keras.config.set_dtype_policy(previous)
        if has_gpu():
            allow_empty_rows(network)
        return network

    def fit(
        self,
        network: keras.Model,
        train: Table,
        dev: Table | None,
        objective: Objective,
        stage: str,
    ) -> Fitted:
        """Fit a network from `build`. Each fit of a run needs a `stage` name of its own.

        With no `dev`, nothing is scored, every epoch runs, and the last one's weights are kept.
        """
        checkpoint = self.folder / f"{stage}.npz"
        rows = len(train) // train.versions
        # Splitting off the frozen part rewires the graph, so its configuration is taken first.
        graph = network.to_json()
        with device_errors():
            fitting = Fitting(network, objective, self.settings, checkpoint, rows)
            outputs = fitting.run(train, dev)
        self.history.extend({"stage": stage, **epoch} for epoch in fitting.progress.history)
        return Fitted(_for_serving(graph, network.get_weights()), outputs)

    def unfitted(self, network: keras.Model) -> keras.Model:
        """A network from `build`, ready to serve as it is."""
        return _for_serving(network.to_json(), network.get_weights())


def _for_serving(graph: str, weights: list[np.ndarray]) -> keras.Model:
    """A copy outside any strategy, in float32 and without cuDNN, which a CPU server lacks."""

    def plain(node: dict[str, Any]) -> Any:
        if node.get("class_name") == "DTypePolicy":
            return {**node, "config": {"name": "float32"}}
        return node

    config = json.loads(graph, object_hook=plain)
    copy = keras.saving.deserialize_keras_object(config)
    copy.set_weights(weights)
    for layer in copy._flatten_layers():
        if hasattr(layer, "use_cudnn"):
            layer.use_cudnn = False
    return copy
