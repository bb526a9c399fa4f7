"""Import TensorFlow quietly, with the kernels that are fastest on a CPU."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path


@cache
def start_tensorflow() -> None:
    """Import TensorFlow without its log noise. Variables that the user has set are respected."""
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    # oneDNN is off by default on AMD processors, where it doubles bfloat16 speed.
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")
    quiet = os.environ["TF_CPP_MIN_LOG_LEVEL"] == "3"
    # Its C++ start-up writes to file descriptor 2 before it reads the log level.
    sys.stderr.flush()
    standard_error = os.dup(2)
    try:
        if quiet:
            with Path(os.devnull).open("w") as nowhere:
                os.dup2(nowhere.fileno(), 2)
        with _without_keras():
            import tensorflow as tf

        tf.config.list_physical_devices()
    finally:
        os.dup2(standard_error, 2)
        os.close(standard_error)
    if quiet:
        tf.get_logger().setLevel(logging.ERROR)
        logging.getLogger("absl").setLevel(logging.ERROR)


def usable_cores() -> int:
    has_affinity = hasattr(os, "sched_getaffinity")
    return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1


@contextmanager
def _without_keras() -> Iterator[None]:
    """TensorFlow imports Keras if it can. That doubles its start-up, and `predict` needs none."""
    modules: dict[str, object] = sys.modules  # type: ignore[assignment]
    modules.setdefault("keras", None)
    try:
        yield
    finally:
        if modules["keras"] is None:
            del modules["keras"]
