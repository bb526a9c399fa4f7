"""The requests that TF Serving replays before a new version takes traffic."""

from collections.abc import Mapping
from pathlib import Path

import tensorflow as tf

from tfshorttext.export.endpoints import MAX_REQUEST_ROWS
from tfshorttext.export.runner import Columns

WARMUP_FILE = Path("assets.extra", "tf_serving_warmup_requests")


def write_warmup(version_dir: Path, requests: Mapping[str, Columns]) -> None:
    """Record two requests for each signature: its first row alone, then its rows as a batch."""
    path = version_dir / WARMUP_FILE
    path.parent.mkdir(parents=True, exist_ok=True)
    with tf.io.TFRecordWriter(str(path)) as writer:
        for signature, columns in requests.items():
            # A request over the batching limit would stop the version from loading.
            for rows in (1, MAX_REQUEST_ROWS):
                batch = {name: texts[:rows] for name, texts in columns.items()}
                writer.write(_prediction_log(signature, batch))


def _prediction_log(signature: str, columns: Columns) -> bytes:
    # Encoded here so that exporting does not need tensorflow-serving-api.
    request = _field(1, _field(3, signature.encode()))  # model_spec.signature_name
    for name, texts in columns.items():
        tensor = tf.make_tensor_proto(list(texts), tf.string).SerializeToString()
        request += _field(2, _field(1, name.encode()) + _field(2, tensor))  # inputs[name]
    return _field(6, _field(1, request))  # predict_log.request


def _field(number: int, payload: bytes) -> bytes:
    """One length-delimited field of the protobuf wire format."""
    return _varint(number << 3 | 2) + _varint(len(payload)) + payload


def _varint(value: int) -> bytes:
    rest, low = divmod(value, 128)
    return bytes([low | 128]) + _varint(rest) if rest else bytes([low])
