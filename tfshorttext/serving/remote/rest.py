"""A client for TF Serving's REST API. It needs no TensorFlow."""

import base64
import json
from collections.abc import Mapping
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import numpy as np

from tfshorttext.errors import UserError
from tfshorttext.export.runner import Outputs
from tfshorttext.serving.remote.base import RemoteRunner

_NUMPY_TYPES = {"DT_FLOAT": "float32", "DT_DOUBLE": "float64", "DT_STRING": "object"}


class RestRunner(RemoteRunner):
    def __init__(self, url: str, timeout: float) -> None:
        self._url, self._timeout = url, timeout
        self._specs = self._request("/metadata", "metadata")["signature_def"]["signature_def"]
        super().__init__(self._specs)

    def _predict(self, columns: Mapping[str, list[bytes]], signature: str) -> Outputs:
        # Base64 carries any bytes to the graph unchanged, as gRPC does.
        inputs = {
            name: [{"b64": base64.b64encode(text).decode()} for text in texts]
            for name, texts in columns.items()
        }
        body = json.dumps({"signature_name": signature, "inputs": inputs}).encode()
        outputs = self._request(":predict", "outputs", body)
        specs = self._specs[signature]["outputs"]
        if len(specs) == 1:  # The server leaves out the name of a lone output.
            outputs = dict.fromkeys(specs, outputs)
        return {name: _array(outputs[name], spec["dtype"]) for name, spec in specs.items()}

    def _request(self, suffix: str, key: str, body: bytes | None = None) -> Any:
        request = Request(self._url + suffix, body, {"Content-Type": "application/json"})
        try:
            with urlopen(request, timeout=self._timeout) as response:
                reply = response.read()
        except HTTPError as error:
            with error:
                reason = _member(error.read(), "error") or error.reason
            raise UserError(f"{self._url} answered {error.code}: {reason}") from error
        except (OSError, HTTPException) as error:
            raise UserError(
                f"No answer from {self._url} ({getattr(error, 'reason', error)}). Check that this "
                f"is the REST port of a running server, or allow more than {self._timeout:g} s."
            ) from error
        if (value := _member(reply, key)) is None:
            raise UserError(f"{self._url} does not answer as TF Serving does. Check the address.")
        return value


def _member(reply: bytes, key: str) -> Any:
    """None where the reply is not the API's, such as a proxy's error page."""
    try:
        return json.loads(reply)[key]
    except (ValueError, KeyError, TypeError):
        return None


def _array(values: list[Any], dtype: str) -> np.ndarray:
    array = np.array(values, _NUMPY_TYPES.get(dtype, dtype.removeprefix("DT_").lower()))
    return np.frompyfunc(str.encode, 1, 1)(array) if dtype == "DT_STRING" else array
