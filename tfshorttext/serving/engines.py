"""Choosing what serves: the TF Serving binary, its Docker image, or the preview server."""

import logging
import platform
import shutil
import subprocess
from ipaddress import ip_address

from tfshorttext.errors import UserError
from tfshorttext.serving.deployment import BINARY

ENGINES = ("auto", "binary", "docker", "preview")

log = logging.getLogger("tfshorttext")


def choose_engine(wanted: str, host: str) -> str:
    """The engine to start. `auto` takes the first one here that can keep to `host`."""
    if wanted == "binary" and not shutil.which(BINARY):
        raise UserError(f"{BINARY} is not on PATH. Install it, or leave out --engine.")
    if wanted == "binary" and not ip_address(host).is_unspecified:
        log.warning("%s listens on every network interface, not only on %s.", BINARY, host)
    if wanted == "docker" and not docker_is_running():
        raise UserError("No Docker engine is running. Start one, or leave out --engine.")
    return _first_that_fits(host) if wanted == "auto" else wanted


def _first_that_fits(host: str) -> str:
    if shutil.which(BINARY):
        # The binary has no option for its address: it always listens on every interface.
        if ip_address(host).is_unspecified:
            return "binary"
        log.warning("%s cannot listen on %s alone. To use it, pass --host 0.0.0.0.", BINARY, host)
    if platform.machine() != "x86_64":
        reason = "TF Serving's Docker image is built for x86-64 only"
    elif docker_is_running():
        return "docker"
    else:
        reason = "no Docker engine is running"
    log.warning(
        "There is no usable %s on PATH and %s, so this is the preview server: the same models "
        "and REST API, for trying them out.",
        BINARY,
        reason,
    )
    return "preview"


def docker_is_running() -> bool:
    try:
        return subprocess.run(["docker", "info"], capture_output=True, timeout=10).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False
