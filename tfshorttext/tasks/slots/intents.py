"""The separate classifier that gives a slot model its intent."""

import logging
from dataclasses import replace
from typing import Any

from tfshorttext.data.examples import Example, Examples
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.export.runner import DEFAULT_SIGNATURE
from tfshorttext.export.saving import load_for_embedding
from tfshorttext.tasks.classification.fitting import fit as fit_classifier
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.planning import plan_helper

log = logging.getLogger("tfshorttext")

# What is left of a `fast` export's 30 MB beside the tagger and jieba's dictionary.
_SMALL = {"ngrams": 60_000, "max_weights": 1_200_000, "max_vocabulary": 4500}


def intent_classifier(job: Job) -> Pipeline | None:
    """The user's export, or else one trained here; None for data without intents."""
    if job.settings.task.intent_model:
        return _exported(job)
    train = _labelled(job.train)
    if not train.rows:
        return None
    log.info("Training the intent classifier.")
    dev, model = _labelled(job.dev), job.settings.task.intent_classifier
    settings: dict[str, Any] = {}
    if model == "accurate" and job.encoder is not None:
        depth = job.settings.encoder.encoder_layers or max(job.encoder.depth // 2, 1)
        settings |= {"encoder": job.settings.encoder.encoder, "encoder_layers": depth}
        settings |= {"frozen_layers": depth // 3, "epochs": 4, "min_steps": 150}
    if model == job.settings.spec.name == "fast":
        settings |= _SMALL
    dev = dev if dev.rows else train
    return fit_classifier(plan_helper(job, "intent_classifier", model, train, dev, settings))


def _labelled(examples: Examples) -> Examples:
    rows = [Example(row.text, row.label) for row in examples.rows if row.label]
    return replace(examples, task="classification", rows=rows)


def _exported(job: Job) -> Pipeline:
    loaded, manifest = load_for_embedding(
        job.settings.task.intent_model, "classification", "--intent-model"
    )
    labels = manifest["labels"]
    if missing := sorted({row.label for row in job.train.rows if row.label} - set(labels)):
        log.warning(f"The intent model never gives these intents: {', '.join(missing[:20])}")
    signatures = {
        name: lambda text, name=name: loaded.signatures[name](text=text)
        for name in (DEFAULT_SIGNATURE, "labels")
    }
    return Pipeline(signatures, {}, [loaded], labels)
