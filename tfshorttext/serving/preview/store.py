"""The models in memory, kept in step with their folders."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from google.protobuf.json_format import MessageToDict

from tfshorttext.errors import UserError
from tfshorttext.export.session import LocalRunner
from tfshorttext.serving.catalog import find_models

log = logging.getLogger("tfshorttext")


@dataclass(frozen=True)
class Servable:
    version: int
    runner: LocalRunner
    signature_defs: dict[str, Any]
    folder: Path | None = None


class ModelStore:
    """Holds each model's current version. The old one answers until the new one is warm."""

    def __init__(self, folder: Path) -> None:
        self.models: Mapping[str, Servable] = {}
        self._folder = folder
        self._tried: dict[str, object] = {}

    def refresh(self) -> None:
        # A folder may be empty, or change under us, while versions move: look again next time.
        with suppress(UserError, OSError):
            found = {model.name: model.current_version() for model in find_models(self._folder)}
            self.models = {name: kept for name, kept in self.models.items() if name in found}
            self._tried = {name: kept for name, kept in self._tried.items() if name in found}
            for name, version_dir in found.items():
                if version_dir is not None:
                    self._update(name, version_dir)

    def _update(self, name: str, version_dir: Path) -> None:
        # Comparing every file gives a half-copied version another try when more arrives.
        files = {path: path.stat() for path in version_dir.rglob("*")}
        state = {path: (stat.st_size, stat.st_mtime_ns) for path, stat in files.items()}
        if self._tried.get(name) == state:
            return
        self._tried[name] = state
        try:
            # A new dict, so that requests in flight never see one that is changing.
            self.models = {**self.models, name: _load(version_dir)}
            log.info("Serving %s, version %s.", name, version_dir.name)
        except Exception as error:  # A damaged export must not stop the others.
            log.warning("Cannot load %s: %s", version_dir, error)


def _load(version_dir: Path) -> Servable:
    runner = LocalRunner(version_dir)
    for name, signature in runner.signatures.items():
        runner.run(dict.fromkeys(signature.inputs, ["你好 hello"]), name)
    return Servable(int(version_dir.name), runner, _signature_defs(version_dir), version_dir)


def _signature_defs(version_dir: Path) -> dict[str, Any]:
    # Imported late, so that a port in use is reported before TensorFlow starts.
    from tensorflow.core.protobuf.saved_model_pb2 import SavedModel

    graph = SavedModel.FromString((version_dir / "saved_model.pb").read_bytes()).meta_graphs[0]
    return {
        name: MessageToDict(
            proto, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
        )
        for name, proto in graph.signature_def.items()
    }
