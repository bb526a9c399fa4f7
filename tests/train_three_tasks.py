"""Train a small model for each task: `train_three_tasks.py OUT [LOGICAL_DEVICES]`."""

import contextlib
import logging
import sys
from dataclasses import replace
from pathlib import Path

import quick_graphs  # noqa: F401
import tfshorttext
from tfshorttext.data.examples import Splits
from tfshorttext.data.sample import load_sample

SETTINGS = {
    "classification": {"epochs": 20},
    "similarity": {"epochs": 3, "grow_to": 0, "vectors": "", "word_evidence": False},
    "slots": {"epochs": 5, "embedding_dim": 32, "features": "tokens,marks", "dilations": "1"},
}


def splits_of(task):
    parts = vars(load_sample(task)).values()
    if task == "slots":
        parts = [p and p.with_rows(replace(r, label=None) for r in p.rows) for p in parts]
    return Splits(*parts)


def train_three_tasks(out):
    for task, settings in SETTINGS.items():
        parts = vars(splits_of(task)).values()
        # A worker that is not the chief would exit after its first model.
        with contextlib.suppress(SystemExit):
            tfshorttext.train("fast", *parts, out=out / task, resume=True, **settings)


if __name__ == "__main__":
    import tensorflow as tf

    from tfshorttext.training.devices import choose_strategy

    logging.basicConfig()
    logging.getLogger("tfshorttext").setLevel(logging.INFO)
    if sys.argv[2:]:
        devices = [tf.config.LogicalDeviceConfiguration()] * int(sys.argv[2])
        tf.config.set_logical_device_configuration(tf.config.list_physical_devices()[0], devices)
    train_three_tasks(Path(sys.argv[1]))
    print(type(choose_strategy()).__name__, choose_strategy().num_replicas_in_sync)
