"""What a task may ask of a trained model."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from tfshorttext.data.examples import Example
from tfshorttext.export.manifest import Manifest
from tfshorttext.export.runner import Runner
from tfshorttext.serving.rows import Row


class Answerer(Protocol):
    runner: Runner
    path: Path | None
    manifest: Manifest

    @property
    def labels(self) -> list[str]: ...

    def predict_rows(self, rows: Sequence[Example], **hints: Any) -> Sequence[Row]: ...
