"""One training run: fit in a workspace that survives failure, export, and measure the export."""

import hashlib
import logging
from dataclasses import replace
from pathlib import Path

import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Examples, Splits
from tfshorttext.encoders.settings import EncoderSettings
from tfshorttext.errors import UserError
from tfshorttext.export.manifest import Manifest
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.export.runner import Columns
from tfshorttext.export.unsaved import PipelineRunner
from tfshorttext.export.versions import staging
from tfshorttext.export.writing import write_export
from tfshorttext.tasks.planning import plan_job
from tfshorttext.tasks.registry import TASKS
from tfshorttext.tasks.settings import Settings
from tfshorttext.tasks.task import without_dev
from tfshorttext.training.devices import choose_strategy, is_chief
from tfshorttext.training.workspace import workspace
from tfshorttext.workflows.measuring import measure
from tfshorttext.workflows.release import Release
from tfshorttext.workflows.trained_model import Model

log = logging.getLogger("tfshorttext")

_PROBE_ROWS = 16
_ALL_ROWS = "all-rows"


def run(
    settings: Settings,
    splits: Splits,
    release: Release,
    resume: bool = False,
    soft_targets: np.ndarray | None = None,
) -> Model | None:
    """The exported model, or None on a worker that is not the chief."""
    choose_strategy()
    out = release.out
    try:
        with workspace(out, _fingerprint(settings, splits), resume, is_chief()) as folder:
            pipeline, record, splits = fit_model(settings, splits, folder, soft_targets)
            return _export(pipeline, record, splits, release, folder) if is_chief() else None
    except OSError as error:
        raise UserError(f"The run in {out} stopped: {error.strerror or error}") from error
    except tf.errors.ResourceExhaustedError as error:
        raise UserError("Out of memory. Lower batch_size or max_length with --set.") from error


def fit_model(
    settings: Settings, splits: Splits, folder: Path, soft_targets: np.ndarray | None = None
) -> tuple[Pipeline, Manifest, Splits]:
    """The trained pipeline, the record of its training, and the splits that it used."""
    job = replace(plan_job(settings, splits, folder), soft_targets=soft_targets)
    task = TASKS[settings.spec.task]
    pipeline = task.fit(job)
    if len(job.train) < len(splits.train) and task.refits(splits.train):
        scored = job.dev, Model(PipelineRunner(pipeline)).predict_rows(job.dev.rows)
        log.info("Training again, so that the rows that were held out are learnt too.")
        (folder / _ALL_ROWS).mkdir(exist_ok=True)
        job = plan_job(settings, without_dev(splits), folder / _ALL_ROWS)
        pipeline = replace(task.fit(job), out_of_fold=scored)
    record: Manifest = {
        "task": settings.spec.task,
        "model": settings.spec.name,
        "recipe": settings.recipe,
        "settings": job.settings.flat(),
        "helpers": job.helpers,
        "labels": list(pipeline.labels),
        "history": job.trainer.history,
    }
    if pipeline.threshold is not None:
        record["threshold"] = float(pipeline.threshold)
    return pipeline, record, Splits(job.train, job.dev, splits.test)


def export_model(pipeline: Pipeline, record: Manifest, splits: Splits, out: Path) -> Model:
    """Publish a pipeline that was trained by hand as the next version of `out`, whatever it has."""
    with workspace(out, "by-hand", resume=False) as folder:
        return _export(pipeline, record, splits, Release(out, replace=True), folder)


def _export(
    pipeline: Pipeline, record: Manifest, splits: Splits, release: Release, folder: Path
) -> Model:
    """Export, and add to the `record` the scores on rows that the model was not fitted on."""
    log.info("Exporting, and checking the export.")
    form = record.get("settings", {}).get("encoder_export", EncoderSettings.encoder_export)
    with staging(folder) as draft:
        runner, graph = write_export(pipeline, draft, _probes(splits.train), form)
        return release.publish(
            runner, draft, record | graph, lambda own: measure(own, splits, pipeline.out_of_fold)
        )


def _probes(examples: Examples) -> Columns:
    rows = examples.rows[:: max(len(examples) // _PROBE_ROWS, 1)][:_PROBE_ROWS]
    fields = {"text": "text", "text_a": "text", "text_b": "text_b"}
    fields |= {"answer": "answer", "intent": "label"}
    return {name: [getattr(row, field) or "" for row in rows] for name, field in fields.items()}


def _fingerprint(settings: Settings, splits: Splits) -> str:
    digest = hashlib.sha256(ascii((settings.spec.name, settings.parts)).encode())
    for part in filter(None, (splits.train, splits.dev)):
        digest.update(ascii((part.lexicons, part.entries)).encode())
        for row in part.rows:
            fields = row.text, row.text_b, row.all_labels, row.answer, row.spans
            digest.update(ascii(fields).encode())
    return digest.hexdigest()[:12]
