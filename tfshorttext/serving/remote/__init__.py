"""Runners for models on a server that speaks TF Serving's REST or gRPC API."""

import re
from urllib.parse import quote, unquote

from tfshorttext.errors import UserError, require_extra
from tfshorttext.export.endpoints import TIMEOUT_SECONDS
from tfshorttext.export.runner import Runner
from tfshorttext.runtime import start_tensorflow
from tfshorttext.serving.remote.rest import RestRunner

_REST_URL = re.compile(r"(https?://[^?#\s]+/v1/models/)([^/]+?)(/versions/\d+)?(?::predict|/)?")
_GRPC_URL = re.compile(r"grpc(s?)://([^/\s]+)/([^/]+)(?:/versions/(\d+))?/?")


def connect(url: str, timeout: float = TIMEOUT_SECONDS) -> Runner:
    """Reach the model at `url`. `timeout` is in seconds, for each request."""
    if match := _REST_URL.fullmatch(url):
        prefix, name, version = match.groups("")
        return RestRunner(prefix + quote(unquote(name), safe="") + version, timeout)
    if match := _GRPC_URL.fullmatch(url):
        require_extra("grpc", "gRPC", "tensorflow_serving")
        start_tensorflow()
        from tfshorttext.serving.remote.grpc import GrpcRunner

        tls, address, name, digits = match.groups()
        number = int(digits) if digits else None
        return GrpcRunner(address, unquote(name), number, timeout, bool(tls))
    raise UserError(
        f"{url} is not a model's address. Write http://HOST:8501/v1/models/NAME or "
        "grpc://HOST:8500/NAME, with /versions/N at the end for one version."
    )
