"""Train a small model for each task: `train_three_tasks.py OUT [LOGICAL_DEVICES]`."""

import contextlib
import logging
import sys
from dataclasses import replace
from pathlib import Path

import tfshorttext
from tfshorttext.data.sample import load_sample

SETTINGS = {
    "classification": {"epochs": 20},
    "similarity": {"epochs": 3, "grow_to": 0, "vectors": ""},
    "slots": {"epochs": 5, "embedding_dim": 32, "features": "tokens,marks", "dilations": "1"},
}


def train_three_tasks(out):
    for task, settings in SETTINGS.items():
        parts = load_sample(task).train, None, load_sample(task).test
        if task == "slots":
            parts = [p and p.with_rows(replace(r, label=None) for r in p.rows) for p in parts]
        # A worker that is not the chief would exit after its first model.
        with contextlib.suppress(SystemExit):
            tfshorttext.train("fast", *parts, out=out / task, resume=True, **settings)
    return out


if __name__ == "__main__":
    tfshorttext.start_tensorflow()
    import tensorflow as tf

    from tfshorttext.training.devices import choose_strategy

    logging.basicConfig()
    logging.getLogger("tfshorttext").setLevel(logging.INFO)
    if sys.argv[2:]:
        devices = [tf.config.LogicalDeviceConfiguration()] * int(sys.argv[2])
        tf.config.set_logical_device_configuration(tf.config.list_physical_devices()[0], devices)
    train_three_tasks(Path(sys.argv[1]))
    print(type(choose_strategy()).__name__, choose_strategy().num_replicas_in_sync)
