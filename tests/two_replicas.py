"""Fit tiny networks on two logical CPU devices, and print what became of them as JSON."""

import json
import tempfile
from pathlib import Path

import tfshorttext

tfshorttext.start_tensorflow()

import tensorflow as tf  # noqa: E402

two = [tf.config.LogicalDeviceConfiguration()] * 2
tf.config.set_logical_device_configuration(tf.config.list_physical_devices("CPU")[0], two)

import keras  # noqa: E402

from tfshorttext.encoders.marks import mark_last_frozen  # noqa: E402
from tfshorttext.training.frozen import SplitNetwork  # noqa: E402
from tfshorttext.training.inference import Inference  # noqa: E402
from tfshorttext.training.objective import Objective  # noqa: E402
from tfshorttext.training.settings import TrainSettings  # noqa: E402
from tfshorttext.training.table import Sequences, Table  # noqa: E402
from tfshorttext.training.trainer import Trainer  # noqa: E402


def lookup():
    ids = keras.Input((None,), dtype="int32", name="ids")
    return keras.Model({"ids": ids}, {"y": keras.layers.Embedding(3, 1, "zeros")(ids)})


def table(slopes):
    """Two rows. The first is the shorter, so the second replica always gets the second."""
    ids = Sequences(
        *map(tf.constant, ([1, 2, 2, 0], *(tf.cast(x, tf.int64) for x in ([0, 1], [1, 2]))))
    )
    return Table({"ids": ids, "slope": tf.constant(slopes)})


def fit(slopes, **settings):
    """The weights of ids 1 and 2, whose gradients are half of the two `slopes`."""
    objective = Objective(
        lambda out, batch: tf.cast(out["y"][:, 0, 0], tf.float32) * batch["slope"]
    )
    settings = TrainSettings(batch_size=2, schedule="constant", learning_rate=0.1, **settings)
    with tempfile.TemporaryDirectory() as folder:
        trainer = Trainer(settings, Path(folder))
        network, _ = trainer.fit(trainer.build(lookup), table(slopes), None, objective, "stage")
    return network.get_weights()[0][1:, 0].tolist()


def cache_devices():
    """With the second device as the default, as a GPU would be."""
    ids, boundary = keras.Input((None,), dtype="int32", name="ids"), keras.layers.Identity()
    mark_last_frozen(boundary)
    hidden = boundary(keras.layers.Embedding(3, 1, trainable=False)(ids))
    split = SplitNetwork(keras.Model({"ids": ids}, {"y": keras.layers.Dense(1)(hidden)}))
    rows, devices, inference = table([1.0, 1.0]), set(), Inference(split)
    inference.traced = lambda batch: devices.update(t.device for t in batch.values()) or {}
    with tf.device("/CPU:1"):
        cached = split.cache(rows)
        list(inference.batches(cached))
    (added,) = cached.columns.keys() - rows.columns.keys()
    return sorted(device[-5:] for device in {*devices, cached.columns[added].values.device})


results = {
    "overflow": fit([1.0, 12.0], epochs=5, precision="mixed_float16"),
    "clipped": fit([6.0, 8.0], epochs=1, optimizer="sgd", clip_norm=1.0),
    "averaged": fit([1.0, 1.0], epochs=20, average_epochs=2),
    "cache": cache_devices(),
}
print(json.dumps(results))
