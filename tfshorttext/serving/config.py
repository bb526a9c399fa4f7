"""TF Serving's three configuration files, in protobuf text format."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path

from tfshorttext.export.endpoints import MAX_REQUEST_ROWS
from tfshorttext.serving.catalog import ServedModel

MODELS_CONFIG = "models.config"
BATCHING_CONFIG = "batching.config"
MONITORING_CONFIG = "monitoring.config"
METRICS_PATH = "/monitoring/prometheus/metrics"

_HEADER = "# Rewritten by `tfshorttext serve`. Delete this line to keep your own edits.\n"
_BATCHING = f"""\
# Also the most rows in one request. Leave enable_large_batch_splitting off: the server
# cannot join slot outputs of different widths.
max_batch_size {{ value: {MAX_REQUEST_ROWS} }}
# Never wait for a fuller batch: batches form from the requests that queue under load.
batch_timeout_micros {{ value: 0 }}
max_enqueued_batches {{ value: 64 }}
"""
_MONITORING = f'prometheus_config {{ enable: true path: "{METRICS_PATH}" }}\n'


def write_configs(folder: Path, models: Sequence[ServedModel]) -> None:
    listing = f"model_config_list {{\n{''.join(map(_model_config, models))}}}\n"
    texts = {MODELS_CONFIG: listing, BATCHING_CONFIG: _BATCHING, MONITORING_CONFIG: _MONITORING}
    for name, text in texts.items():
        path = folder / name
        if path.exists() and not path.read_bytes().startswith(_HEADER.encode()):
            logging.getLogger("tfshorttext").info("Keeping your own %s.", path)
        else:
            path.write_text(_HEADER + text, encoding="utf-8")


def _model_config(model: ServedModel) -> str:
    fields = {"name": model.name, "base_path": str(model.folder), "model_platform": "tensorflow"}
    lines = [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items()]
    if model.pinned is not None:
        lines.append(f"model_version_policy {{ specific {{ versions: {model.pinned} }} }}")
    return "  config {\n" + "".join(f"    {line}\n" for line in lines) + "  }\n"
