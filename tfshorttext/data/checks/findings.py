"""What a check of the data found."""

from dataclasses import asdict, dataclass
from typing import Any

from tfshorttext.data.examples import TaskName


@dataclass(frozen=True)
class Findings:
    """Counts describe the training rows. `notes` say how the files were read; `warnings` name
    what may spoil a model or its score, skipped rows included."""

    task: TaskName
    rows: int
    labels: dict[str, int]
    slots: dict[str, int]
    answers: int
    lengths: dict[str, int]
    duplicates: int
    conflicts: int
    similar_labels: list[list[str]]
    overlap: dict[str, int]
    notes: list[str]
    warnings: list[str]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)
