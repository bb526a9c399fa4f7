"""Where training runs, and in which precision."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import tensorflow as tf

from tfshorttext.errors import UserError
from tfshorttext.training.gpus import why_no_gpu

# Tables stay in the machine's own memory. An op on a GPU would copy a whole column there.
HOST = "/CPU:0"

# How TensorFlow says that a tensor did not fit on the GPU to which it was being copied.
_NO_ROOM = "Dst tensor is not initialized"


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


def has_gpu() -> bool:
    return bool(tf.config.list_logical_devices("GPU"))


def describe_devices() -> str:
    """Such as `the CPU` or `2 × NVIDIA L4`."""
    strategy = choose_strategy()
    details = map(tf.config.experimental.get_device_details, tf.config.get_visible_devices("GPU"))
    names = Counter(found.get("device_name", "GPU") for found in details)
    here = " and ".join(f"{count} × {name}" for name, count in names.items()) or "the CPU"
    replicas = strategy.num_replicas_in_sync
    return here if replicas == 1 else f"{here} ({replicas} replicas in all)"


@cache
def gpu_fault() -> str:
    """A sentence that says why the machine's GPU is not used, or nothing."""
    reason = "" if has_gpu() else why_no_gpu()
    return reason and f"This machine's GPU is not used: {reason}."


@contextmanager
def device_errors() -> Iterator[None]:
    """Turn a GPU's failures into messages."""
    try:
        yield
    except (tf.errors.InternalError, tf.errors.UnknownError) as error:
        if _NO_ROOM in error.message:
            raise UserError(
                "The GPU is out of memory. Stop other programs that use it, or lower batch_size or "
                "max_length with --set."
            ) from error
        if not has_gpu():
            raise
        # The cause comes after the stack of the op that met it.
        lines = (line.strip() for line in reversed(error.message.splitlines()))
        cause = next((line for line in lines if line and not line.startswith("[[")), "")
        raise UserError(
            f"Training on the GPU failed: {cause}\n`tfshorttext hardware` checks the GPU, and "
            "CUDA_VISIBLE_DEVICES=-1 trains without it."
        ) from error


def choose_precision(setting: str, large: bool) -> str:
    """On a CPU, bfloat16 repays its casts only in a `large` model, and only with native support."""
    if setting not in ("auto", "half"):
        return setting
    if has_gpu():
        return "mixed_float16"
    cpu = Path("/proc/cpuinfo")
    native = cpu.exists() and "avx512_bf16" in cpu.read_text()
    return "mixed_bfloat16" if native and (large or setting == "half") else "float32"
