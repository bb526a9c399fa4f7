"""Check that this machine can train and export each family of models."""

import logging
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from tfshorttext.data.examples import Examples
from tfshorttext.data.sample import load_sample
from tfshorttext.errors import UserError
from tfshorttext.models.registry import MODELS, ModelSpec, find_model, tasks_of
from tfshorttext.runtime import start_tensorflow
from tfshorttext.workflows.train import train

log = logging.getLogger("tfshorttext")

_ROWS, _DEV_ROWS = 400, 100
# Each applies to the models that have such a setting.
_BRIEF = {"epochs": 3, "batch_size": 32, "encoder_layers": 2, "grow_to": 0}
# A text with no tokens is where 16-bit arithmetic and cuDNN fail first.
_NO_TOKENS = "\u200b"
# Dropout alone moves a loss by less than this share.
_LEAST_FALL = 0.02


@dataclass(frozen=True)
class Outcome:
    model: str
    task: str
    seconds: float
    first_loss: float | None = None
    last_loss: float | None = None
    # Empty if the model passed.
    fault: str = ""


def families(model: str | None = None, task: str | None = None) -> list[ModelSpec]:
    """One model for each file of models, or else the named model for each of its tasks."""
    if model:
        return [find_model(model, name) for name in ([task] if task else tasks_of(model))]
    firsts: dict[str, ModelSpec] = {}
    for spec in MODELS:
        firsts.setdefault(spec.file, spec)
    if chosen := [spec for spec in firsts.values() if task in (None, spec.task)]:
        return chosen
    raise UserError(f"There is no task named {task!r}. `tfshorttext models` lists them.")


def check_hardware(specs: list[ModelSpec], **settings: Any) -> Iterator[Outcome]:
    """Train each model briefly on the bundled sample. One that fails does not stop the others."""
    start_tensorflow()
    for number, spec in enumerate(specs, start=1):
        log.info(f"Check {number} of {len(specs)}: {spec.name}, for {spec.task}.")
        started, found = time.monotonic(), dict[str, Any]()
        try:
            found = _judge(_train(spec, _BRIEF | settings))
        except Exception as error:  # Finding out what fails here is the point.
            found["fault"] = str(error).strip() or type(error).__name__
        yield Outcome(spec.name, spec.task, round(time.monotonic() - started, 1), **found)


def _train(spec: ModelSpec, wanted: dict[str, Any]) -> list[dict[str, Any]]:
    """The history of a run whose export has passed its own checks."""
    from tfshorttext.tasks.settings import resolve

    accepted = resolve(spec, "default", {}).flat()
    if not accepted.get("encoder"):
        accepted.pop("encoder", None)
    settings = {key: value for key, value in wanted.items() if key in accepted}
    sample = load_sample(spec.task)  # type: ignore[arg-type]
    assert sample.test is not None
    parts = _with_an_empty_text(sample.train, _ROWS), _with_an_empty_text(sample.test, _DEV_ROWS)
    with tempfile.TemporaryDirectory() as out:
        return train(spec.name, *parts, out=out, **settings).manifest["history"]


def _with_an_empty_text(examples: Examples, count: int) -> Examples:
    rows = examples.rows[:count]
    return examples.with_rows([*rows, replace(rows[0], text=_NO_TOKENS, spans=())])


def _judge(history: list[dict[str, Any]]) -> dict[str, Any]:
    stages: dict[str, list[float]] = {}
    for epoch in history:
        stages.setdefault(epoch["stage"], []).append(epoch["loss"])
    found: dict[str, Any] = {}
    for stage, losses in stages.items():
        found = {"first_loss": losses[0], "last_loss": losses[-1]}
        if losses[1:] and losses[-1] > losses[0] * (1 - _LEAST_FALL):
            return found | {"fault": f"The loss of its {stage} did not fall."}
    return found
