"""Everything that a task is given to train one model."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import keras
import numpy as np

from tfshorttext.data.examples import Examples
from tfshorttext.export.manifest import Helper
from tfshorttext.models.encoder import Encoder
from tfshorttext.tasks.settings import Settings
from tfshorttext.training.trainer import Trainer


@dataclass(frozen=True)
class Job:
    settings: Settings
    train: Examples
    dev: Examples
    trainer: Trainer
    encoder: Encoder | None = None
    # A teacher's probabilities for the training rows, from the task's own `teach`.
    soft_targets: np.ndarray | None = None
    # The other models that this run has trained, by role. All of a run's jobs share it.
    helpers: dict[str, Helper] = field(default_factory=dict)

    @cached_property
    def texts(self) -> list[str]:
        """The distinct texts of the training rows, pairs' second sentences among them."""
        return list(
            dict.fromkeys(t for row in self.train.rows for t in (row.text, row.text_b) if t)
        )

    def build(self, sizes: Any) -> keras.Model:
        build = self.settings.spec.module.build
        return self.trainer.build(lambda: build(self.settings.model, sizes))
