"""The JSON bodies of TF Serving's predict API, for models whose inputs are all text."""

import base64
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from tfshorttext.errors import UserError
from tfshorttext.export.endpoints import MAX_REQUEST_ROWS
from tfshorttext.export.runner import DEFAULT_SIGNATURE, Columns, Outputs, Signature


@dataclass(frozen=True)
class PredictRequest:
    signature: str
    columns: Columns
    row_format: bool


def parse_request(body: bytes, signatures: Mapping[str, Signature]) -> PredictRequest:
    try:
        document = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise UserError(f"JSON Parse error: {error}") from error
    if not isinstance(document, dict) or ("instances" in document) == ("inputs" in document):
        raise UserError("Send a JSON object with exactly one of 'instances' and 'inputs'.")
    signature = document.get("signature_name", "")
    if not isinstance(signature, str) or (signature or DEFAULT_SIGNATURE) not in signatures:
        raise UserError(f"'signature_name' must be one of {sorted(signatures)}.")
    signature = signature or DEFAULT_SIGNATURE
    names, row_format = signatures[signature].inputs, "instances" in document
    if row_format:
        rows = [_by_name(row, names) for row in _batch(document["instances"], "instances")]
        values = {name: [row[name] for row in rows] for name in names}
    else:
        values = _by_name(document["inputs"], names)
    columns = {name: [_text(value) for value in _batch(values[name], name)] for name in names}
    if len({len(texts) for texts in columns.values()}) > 1:
        raise UserError(f"The inputs {list(names)} must have the same number of rows.")
    return PredictRequest(signature, columns, row_format)


def format_response(outputs: Outputs, row_format: bool) -> dict[str, Any]:
    columns = {name: _plain(values) for name, values in outputs.items()}
    key = "predictions" if row_format else "outputs"
    if len(columns) == 1:  # TF Serving leaves out the name of a lone output.
        return {key: next(iter(columns.values()))}
    if row_format:
        rows = zip(*columns.values(), strict=True)
        return {key: [dict(zip(columns, row, strict=True)) for row in rows]}
    return {key: columns}


def _by_name(value: Any, names: tuple[str, ...]) -> dict[str, Any]:
    """A signature's only input may be given without its name."""
    named = value if isinstance(value, dict) and not _is_base64(value) else {names[0]: value}
    if named.keys() != set(names):
        raise UserError(f"Give the inputs as an object with exactly the keys {list(names)}.")
    return named


def _batch(value: Any, name: str) -> list[Any]:
    if not isinstance(value, list) or not 0 < len(value) <= MAX_REQUEST_ROWS:
        raise UserError(f"'{name}' must be a list of 1 to {MAX_REQUEST_ROWS} rows.")
    return value


def _text(value: Any) -> bytes:
    if isinstance(value, list):
        raise UserError("Send each input as a flat list of strings, one for each row.")
    try:
        if isinstance(value, str):
            return value.encode()
        if _is_base64(value):
            return base64.b64decode(value["b64"], validate=True)
    except ValueError as error:
        raise UserError(f"A text is neither valid Unicode nor valid base64: {error}") from error
    raise UserError('Each text must be a string or {"b64": "..."}.')


def _is_base64(value: Any) -> bool:
    return isinstance(value, dict) and len(value) == 1 and isinstance(value.get("b64"), str)


def _plain(values: np.ndarray) -> list[Any]:
    if values.dtype == object:
        return np.frompyfunc(lambda text: text.decode(errors="replace"), 1, 1)(values).tolist()
    if values.dtype == np.float32:  # 0.9, not 0.8999999761581421
        return values.astype(str).astype(float).tolist()
    return values.tolist()
