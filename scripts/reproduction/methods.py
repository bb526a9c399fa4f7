"""The ways to run a trial. Each returns metrics, as fractions."""

import statistics
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tfshorttext
from reproduction.trial import Result, Trial
from tfshorttext.data.datasets import load_dataset
from tfshorttext.data.examples import Splits


@dataclass(frozen=True)
class Run:
    trial: Trial
    seed: int
    data_dir: str | None
    models_dir: Path

    def splits(self) -> Splits:
        return load_dataset(self.trial.dataset, self.data_dir)

    def train(self, splits: Splits, **settings: Any) -> tfshorttext.Model:
        return tfshorttext.train(
            self.trial.model,
            *vars(splits).values(),
            out=self.models_dir / self.trial.name,
            resume=True,
            seed=self.seed,
            **{**self.trial.settings, **settings},
        )


def exported(run: Run) -> Result:
    """What `tfshorttext train` reports: the export's scores on the test part."""
    return summary(run.train(run.splits()))


def summary(model: tfshorttext.Model) -> Result:
    history = model.manifest["history"]
    last_fit = [epoch for epoch in history if epoch["stage"] == history[-1]["stage"]]
    result = {**model.metrics, "encoder": model.manifest["settings"]["encoder"]}
    if last_fit:
        result["dev_score"] = max(epoch["dev_score"] for epoch in last_fit)
        result["epoch_seconds"] = statistics.median(epoch["seconds"] for epoch in last_fit)
    return result
