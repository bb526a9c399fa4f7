"""The separate classifier that gives a slot model its intent."""

import logging
from dataclasses import replace
from typing import Any

from tfshorttext.data.examples import Example, Examples
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.export.runner import DEFAULT_SIGNATURE
from tfshorttext.export.saving import load_for_embedding
from tfshorttext.tasks.classification.method import has_few_rows
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.planning import plan_helper
from tfshorttext.tasks.registry import TASKS
from tfshorttext.tasks.teaching import sorted_labels

log = logging.getLogger("tfshorttext")

# What is left of a `fast` export's 30 MB beside the tagger and jieba's dictionary.
_SMALL = {"ngrams": 60_000, "max_weights": 1_200_000, "max_vocabulary": 4500}
_OF_THE_ENCODER = ("encoder", "encoder_layers")


def intent_classifier(job: Job) -> Pipeline | None:
    """The user's export, or else one trained here; None for data without intents."""
    if job.settings.task.intent_model:
        return _exported(job)
    train = _labelled(job.train)
    if not train.rows:
        return None
    log.info("Training the intent classifier.")
    dev, model = _labelled(job.dev), job.settings.task.intent_classifier
    settings = _settings(job, model, has_few_rows(train) and "epochs" not in job.settings.named)
    helper = plan_helper(job, "intent_classifier", model, train, dev or None, settings)
    return TASKS[train.task].fit(helper)


def _settings(job: Job, model: str, linear: bool) -> dict[str, Any]:
    """Each classifier is kept small beside its tagger. Naming none leaves few rows linear."""
    if model == "accurate" and job.encoder is not None:
        own = job.settings.encoder
        if linear:
            return {key: vars(own)[key] for key in _OF_THE_ENCODER if key in job.settings.named}
        depth = own.encoder_layers or max(job.encoder.depth // 2, 1)
        tuning = {"frozen_layers": depth // 3, "epochs": 4, "min_steps": 150}
        return {"encoder": own.encoder, "encoder_layers": depth, **tuning}
    return _SMALL if model == job.settings.spec.name == "fast" and not linear else {}


def _labelled(examples: Examples) -> Examples:
    labelled = (row for row in examples.rows if row.label or row.labels is not None)
    rows = [Example(row.text, row.label, labels=row.labels) for row in labelled]
    return replace(examples, task=examples.label_task, rows=rows)


def _exported(job: Job) -> Pipeline:
    loaded, manifest = load_for_embedding(
        job.settings.task.intent_model, job.train.label_task, "--intent-model"
    )
    labels = manifest["labels"]
    if missing := sorted(set(sorted_labels(job.train)) - set(labels)):
        log.warning(f"The intent model never gives these intents: {', '.join(missing[:20])}")
    signatures = {
        name: lambda text, name=name: loaded.signatures[name](text=text)
        for name in (DEFAULT_SIGNATURE, "labels")
    }
    return Pipeline(signatures, {}, [loaded], labels)
