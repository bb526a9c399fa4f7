"""Choosing what serves: the TF Serving binary, its Docker image, or the preview server."""

import logging
import shutil
import subprocess
from ipaddress import ip_address

from tfshorttext.errors import UserError
from tfshorttext.serving.deployment import BINARY

ENGINES = ("auto", "binary", "docker", "preview")

log = logging.getLogger("tfshorttext")


def choose_engine(wanted: str, host: str) -> str:
    """The engine to start. `auto` takes the first one here that can keep to `host`."""
    installed = shutil.which(BINARY) is not None
    # The binary has no option for its address: it always listens on every interface.
    fits_host = ip_address(host).is_unspecified
    if wanted == "binary":
        if not installed:
            raise UserError(f"{BINARY} is not on PATH. Install it, or leave out --engine.")
        if not fits_host:
            log.warning("%s listens on every network interface, not only on %s.", BINARY, host)
    if wanted == "docker" and not docker_is_running():
        raise UserError("No Docker engine is running. Start one, or leave out --engine.")
    if wanted != "auto":
        return wanted
    if installed and fits_host:
        return "binary"
    if installed:
        log.warning("%s cannot listen on %s alone. To use it, pass --host 0.0.0.0.", BINARY, host)
    if docker_is_running():
        return "docker"
    log.warning(
        "Found %s running Docker engine, so this is the preview server: the same models and "
        "REST API, for trying them out.",
        "no" if installed else f"neither {BINARY} nor a",
    )
    return "preview"


def docker_is_running() -> bool:
    try:
        return subprocess.run(["docker", "info"], capture_output=True, timeout=10).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False
