"""Where training runs, and in which precision."""

import os
from functools import cache
from pathlib import Path

import tensorflow as tf


@cache
def choose_strategy() -> tf.distribute.Strategy:
    """Several machines if `TF_CONFIG` names them, else every visible GPU, else the CPU.

    Call it before any other TensorFlow op: workers can only meet at start-up.
    """
    if os.environ.get("TF_CONFIG"):
        return tf.distribute.MultiWorkerMirroredStrategy()
    devices = tf.config.list_logical_devices("GPU") or tf.config.list_logical_devices("CPU")
    if len(devices) > 1:
        return tf.distribute.MirroredStrategy([device.name for device in devices])
    return tf.distribute.get_strategy()


def is_chief() -> bool:
    """Whether this process is the one that writes checkpoints and exports."""
    return choose_strategy().extended.should_checkpoint


def choose_precision(setting: str, large: bool) -> str:
    """On a CPU, bfloat16 repays its casts only in a `large` model, and only with native support."""
    if setting not in ("auto", "half"):
        return setting
    if tf.config.list_logical_devices("GPU"):
        return "mixed_float16"
    cpu = Path("/proc/cpuinfo")
    native = cpu.exists() and "avx512_bf16" in cpu.read_text()
    return "mixed_bfloat16" if native and (large or setting == "half") else "float32"
