"""Why TensorFlow does not use a GPU that the machine has. It falls back to the CPU in silence."""

import os
import re
import shutil
import subprocess
from importlib import metadata
from pathlib import Path

import tensorflow as tf

_PCI_DEVICES = Path("/sys/bus/pci/devices")
_NVIDIA, _DISPLAY_CLASS = "0x10de", "0x03"
_SECONDS_TO_ANSWER = 10


def why_no_gpu() -> str:
    """For a process in which TensorFlow has no GPU. Empty if the machine shows none either."""
    if tf.config.list_physical_devices("GPU"):
        return "this program hid it with tf.config.set_visible_devices"
    if not (tool := shutil.which("nvidia-smi")):
        missing = "the NVIDIA driver is not installed, or this container was not given the GPU"
        return missing if _has_nvidia_card() else ""
    try:
        answer = subprocess.run(
            [tool, "-L"], capture_output=True, errors="replace", timeout=_SECONDS_TO_ANSWER
        )
    except (OSError, subprocess.TimeoutExpired):
        return "the NVIDIA driver's nvidia-smi does not answer"
    if answer.returncode or "GPU" not in answer.stdout:
        said = (answer.stdout + answer.stderr).strip().partition("\n")[0]
        return f"the NVIDIA driver does not work (nvidia-smi says: {said.removesuffix('.')})"
    return _why_not_loaded()


def _why_not_loaded() -> str:
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    if visible in ("", "-1"):
        return f"CUDA_VISIBLE_DEVICES={visible} hides it"
    if not tf.test.is_built_with_cuda():
        return "this build of TensorFlow has no CUDA support"
    if missing := _missing_packages():
        others = f" and {len(missing) - 1} more" if missing[1:] else ""
        return f"CUDA's packages are missing ({missing[0]}{others}). Install tfshorttext[gpu]"
    either = f"CUDA_VISIBLE_DEVICES={visible} names no GPU, or " if visible else ""
    return (
        f"{either}TensorFlow could not load CUDA, as happens when the driver is too old for it. "
        "TF_CPP_MIN_LOG_LEVEL=0 shows TensorFlow's own messages"
    )


def _has_nvidia_card() -> bool:
    return any(
        vendor.read_text().startswith(_NVIDIA)
        and vendor.with_name("class").read_text().startswith(_DISPLAY_CLASS)
        for vendor in _PCI_DEVICES.glob("*/vendor")
    )


def _missing_packages() -> list[str]:
    """Those of TensorFlow's `and-cuda` extra that are not installed."""
    extra = (line for line in metadata.requires("tensorflow") or () if "and-cuda" in line)
    names = (re.split(r"[^\w.-]", line)[0] for line in extra)
    return [name for name in names if not any(metadata.distributions(name=name))]
