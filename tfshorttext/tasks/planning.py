"""Turn settings and data into a job: choose and load the encoder, and set up the trainer."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from tfshorttext.data.examples import Examples, Splits
from tfshorttext.models.encoder import Encoder
from tfshorttext.models.registry import find_model
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.registry import TASKS
from tfshorttext.tasks.settings import Settings, resolve
from tfshorttext.text.language import language_of
from tfshorttext.training.trainer import Trainer

log = logging.getLogger("tfshorttext")

# A helper takes these from the main model when the user has named them.
_PASSED_ON = (
    "seed", "epochs", "min_steps", "precision", "max_length",
    "fold_case", "fold_width", "simplify", "drop_symbols",
)  # fmt: skip


def plan_job(settings: Settings, splits: Splits, folder: Path) -> Job:
    """A dev part is taken from the splits if the task wants one. Checkpoints go into `folder`."""
    task = TASKS[settings.spec.task]
    settings = task.adapt(settings, splits.train, language_of(splits.train))
    splits = task.with_dev(splits, settings)
    assert splits.dev is not None
    train, dev = splits.train, splits.dev
    log.info(f"Training {settings.spec.name} ({settings.recipe} recipe) on {len(train):,} rows.")
    encoder = None
    if settings.encoder.encoder:
        log.info(f"Loading the encoder {settings.encoder.encoder}.")
        encoder = Encoder(settings.encoder)
    return Job(settings, train, dev, Trainer(settings.training, folder, bool(encoder)), encoder)


def plan_helper(
    job: Job, role: str, model: str, train: Examples, dev: Examples | None, own: Mapping[str, Any]
) -> Job:
    """A job for a second model of the same run, such as a slot model's intent classifier."""
    spec, main = find_model(model, train.task), job.settings.flat()
    accepted = resolve(spec, "default", own).flat().keys() & main.keys() & set(job.settings.named)
    passed = {key: main[key] for key in _PASSED_ON if key in accepted}
    if "epochs" in passed:
        passed["min_steps"] = main["min_steps"]
    helper = plan_job(
        resolve(spec, "default", {**own, **passed}), Splits(train, dev), job.trainer.folder
    )
    job.helpers[role] = {"model": model, "settings": helper.settings.flat()}
    trainer = replace(helper.trainer, history=job.trainer.history)
    return replace(helper, trainer=trainer, helpers=job.helpers)
