"""One training run: fit in a workspace that survives failure, export, and measure the export."""

import hashlib
import logging
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Examples, Splits
from tfshorttext.errors import UserError
from tfshorttext.export.manifest import Manifest, read_manifest
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.export.runner import Columns
from tfshorttext.export.session import LocalRunner
from tfshorttext.export.writing import export
from tfshorttext.models.registry import Entry
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.metrics import headline
from tfshorttext.tasks.settings import Settings, resolve, task_module
from tfshorttext.training.devices import choose_strategy, is_chief
from tfshorttext.training.workspace import workspace
from tfshorttext.workflows.run_data import with_dev
from tfshorttext.workflows.trained_model import Model

log = logging.getLogger("tfshorttext")

_PROBE_ROWS = 16


def run(
    entry: Entry,
    recipe: str,
    overrides: Mapping[str, Any],
    splits: Splits,
    out: Path,
    resume: bool = False,
    soft_targets: np.ndarray | None = None,
) -> Model | None:
    """The exported model, or None on a worker that is not the chief."""
    choose_strategy()
    settings = resolve(entry, recipe, overrides)
    splits = with_dev(splits, settings.training.seed)
    assert splits.dev is not None
    log.info(f"Training {entry.name} ({recipe} recipe) on {len(splits.train):,} rows.")
    fingerprint = _fingerprint(entry, settings, splits)
    try:
        with workspace(out, fingerprint, resume, is_chief()) as folder:
            job = Job.create(entry, settings, splits.train, splits.dev, folder)
            pipeline = task_module(entry.task).fit(replace(job, soft_targets=soft_targets))
            record = {
                "task": entry.task,
                "model": entry.name,
                "recipe": recipe,
                "settings": job.settings.flat(),
                "history": job.trainer.history,
            }
            return export_model(pipeline, record, splits, out, folder) if is_chief() else None
    except OSError as error:
        raise UserError(f"The run in {out} stopped: {error.strerror or error}") from error
    except tf.errors.ResourceExhaustedError as error:
        raise UserError("Out of memory. Lower batch_size or max_length with --set.") from error


def export_model(
    pipeline: Pipeline, record: Manifest, splits: Splits, out: Path, folder: Path | None = None
) -> Model:
    """Export, and add to the `record` what the export itself scores on test, or else on dev."""
    parts = {name: part for name, part in vars(splits).items() if part}
    scored = [name for name in ("test", "dev") if name in parts][:1]

    def describe(runner: LocalRunner) -> Manifest:
        model = Model(runner, manifest={"labels": list(pipeline.labels)})
        return {
            **record,
            "data": {
                name: {"source": Path(part.source).name, "rows": len(part)}
                for name, part in parts.items()
            },
            "metrics": {name: headline(model.evaluate(parts[name])) for name in scored},
        }

    log.info("Exporting, and checking the export.")
    version, runner = export(pipeline, out, _probes(splits.train), describe, folder)
    return Model(runner, version, read_manifest(version))


def _probes(examples: Examples) -> Columns:
    rows = examples.rows[:: max(len(examples) // _PROBE_ROWS, 1)][:_PROBE_ROWS]
    fields = {"text": "text", "text_a": "text", "text_b": "text_b"}
    fields |= {"answer": "answer", "intent": "label"}
    return {name: [getattr(row, field) or "" for row in rows] for name, field in fields.items()}


def _fingerprint(entry: Entry, settings: Settings, splits: Splits) -> str:
    digest = hashlib.sha256(ascii((entry.name, settings)).encode())
    for part in filter(None, (splits.train, splits.dev)):
        digest.update(ascii(part.lexicons).encode())
        for row in part.rows:
            digest.update(ascii((row.text, row.text_b, row.label, row.answer, row.spans)).encode())
    return digest.hexdigest()[:12]
