"""Where a served model answers, and how much one request may hold."""

import json
import shlex
from typing import Any
from urllib.parse import quote

LOOPBACK = "127.0.0.1"
GRPC_PORT = 8500
REST_PORT = 8501
MAX_REQUEST_ROWS = 256
# How long our clients wait for one request, and how long `serve` lets the server work on it.
TIMEOUT_SECONDS = 60
# What TF Serving is told in order to load the x86 graph of an export that has one.
X86_TAGS = ("serve", "x86")


def host_and_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def model_path(name: str) -> str:
    return f"/v1/models/{quote(name, safe='')}"


def model_url(name: str, host: str = LOOPBACK, port: int = REST_PORT) -> str:
    return f"http://{host_and_port(host, port)}{model_path(name)}"


def curl_command(url: str, body: Any) -> str:
    """A shell command that posts `body` to the predict endpoint of the model at `url`."""
    return shlex.join(["curl", f"{url}:predict", "-d", json.dumps(body, ensure_ascii=False)])
