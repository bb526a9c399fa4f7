"""The state of a fit, saved so that a kill at any moment leaves the last one whole."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import keras
import numpy as np


@dataclass
class Progress:
    step: int = 0
    finished: bool = False
    best_score: float | None = None
    stale_epochs: int = 0
    history: list[dict[str, Any]] = field(default_factory=list)


Weights = dict[str, list[np.ndarray]]


def read(weights: list[keras.Variable]) -> list[np.ndarray]:
    return [weight.numpy() for weight in weights]


def write(weights: list[keras.Variable], values: list[np.ndarray]) -> None:
    for weight, value in zip(weights, values, strict=True):
        weight.assign(value)


def save_checkpoint(path: Path, progress: Progress, weights: Weights) -> None:
    arrays: dict[str, Any] = {
        f"{group}.{index}": array
        for group, members in weights.items()
        for index, array in enumerate(members)
    }
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez(file, progress=json.dumps(asdict(progress)), **arrays)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def load_checkpoint(path: Path) -> tuple[Progress, Weights]:
    weights: Weights = {}
    with np.load(path) as saved:
        for name in saved.files:
            if name != "progress":
                weights.setdefault(name.partition(".")[0], []).append(saved[name])
        return Progress(**json.loads(str(saved["progress"]))), weights
