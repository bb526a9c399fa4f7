"""One seed of one trial: its data, its settings and its model."""

import random
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import tfshorttext
from reproduction.static_vectors import bert_vectors
from reproduction.trial import Result, Trial
from tfshorttext.data.datasets.loading import load_dataset
from tfshorttext.data.examples import Examples, Splits
from tfshorttext.data.splits import hold_out
from tfshorttext.errors import UserError
from tfshorttext.export.unsaved import PipelineRunner
from tfshorttext.export.versions import list_versions
from tfshorttext.models.registry import find_model
from tfshorttext.tasks.classification.cascade import ROLE
from tfshorttext.tasks.settings import Settings, resolve
from tfshorttext.workflows.runs import fit_model

# A trial's settings that choose its rows, and are not the model's.
_OF_DATA = ("rows", "without", "pairs")
# How a trial's setting begins if it names a file in the data folder.
_IN_DATA_DIR = "lexical/"


@dataclass(frozen=True)
class Run:
    trial: Trial
    seed: int
    data_dir: str | None
    models_dir: Path

    @property
    def out(self) -> Path:
        return self.models_dir / self.trial.name

    @property
    def settings(self) -> dict[str, Any]:
        """A trial's `vectors=bert` stands for the file that `bert_vectors` writes."""
        own = {key: value for key, value in self.trial.settings.items() if key not in _OF_DATA}
        if own.get("vectors") == "bert":
            own["vectors"] = str(bert_vectors(self.models_dir))
        named = {key: name for key, name in own.items() if str(name).startswith(_IN_DATA_DIR)}
        if named and not self.data_dir:
            raise UserError(f"Give a --data-dir that has {', '.join(named.values())}.")
        files = {key: f"{self.data_dir}/{name}" for key, name in named.items()}
        return own | files | {"seed": self.seed}

    def splits(self) -> Splits:
        splits, own = load_dataset(self.trial.dataset, self.data_dir), self.trial.settings
        if "pairs" in own:
            # Each seed draws its own, since so few pairs differ more than two fits do.
            drawn = random.Random(self.seed).sample(splits.train.rows, own["pairs"])
            return replace(splits, train=splits.train.with_rows(drawn))
        return subset(splits, own["rows"], own.get("without")) if "rows" in own else splits

    def train(self, splits: Splits) -> tfshorttext.Model:
        parts = vars(splits).values()
        return tfshorttext.train(
            self.trial.model, *parts, out=self.out, resume=True, **self.settings
        )

    def export_folder(self, method: str = "exported", splits: Splits | None = None) -> Path:
        """Where the same trial's `method` left its model. Trains it if there is none."""
        trained = replace(self, trial=replace(self.trial, method=method))
        if not list_versions(trained.out):
            trained.train(splits or self.splits())
        return trained.out

    def resolved(self, splits: Splits) -> Settings:
        spec, overrides = find_model(self.trial.model, splits.train.task), self.settings
        return resolve(spec, overrides.pop("recipe", "default"), overrides)

    def recorded_settings(self) -> dict[str, Any]:
        """Empty for a single lexical feature, which is no model."""
        return {} if self.trial.method == "one_feature" else self.resolved(self.splits()).flat()

    def fit(self, splits: Splits) -> tfshorttext.Model:
        """As `train`, without the export, which takes longer than many of these fits."""
        with tempfile.TemporaryDirectory() as folder:
            pipeline, record, _ = fit_model(self.resolved(splits), splits, Path(folder))
        return tfshorttext.Model(PipelineRunner(pipeline), manifest=record)


def fit_summary(history: Sequence[dict[str, Any]]) -> Result:
    """The main network's best dev score, and when it came, and the time of an epoch."""
    # It is the last to be trained, but for a cascade's first stage.
    history = [epoch for epoch in history if not epoch["stage"].endswith(ROLE)]
    epochs = [epoch for epoch in history if epoch["stage"] == history[-1]["stage"]]
    epochs = [epoch for epoch in epochs if epoch["dev_score"] is not None]
    if not epochs:
        return {}
    scores = [epoch["dev_score"] for epoch in epochs]
    return {
        "dev_score": max(scores),
        "best_epoch": scores.index(max(scores)) + 1,
        "epochs": len(epochs),
        "epoch_seconds": statistics.median(epoch["seconds"] for epoch in epochs),
    }


def subset(splits: Splits, rows: int, without: str | None = None) -> Splits:
    """`rows` to train on, a sixth as many for dev and a third for test, less one label's."""

    def sample(part: Examples, count: int) -> Examples:
        part = part.with_rows(row for row in part.rows if not without or row.label != without)
        return hold_out(part, count / len(part), seed=0)[1] if count < len(part) else part

    dev, test = splits.dev, splits.test
    held = dev and sample(dev, rows // 6), test and sample(test, rows // 3)
    return Splits(sample(splits.train, rows), *held)
