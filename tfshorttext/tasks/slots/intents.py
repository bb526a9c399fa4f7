"""The separate classifier that gives a slot model its intent."""

import logging
from dataclasses import replace

from tfshorttext.data.examples import Example, Examples
from tfshorttext.serving.pipeline import Pipeline
from tfshorttext.serving.runner import DEFAULT_SIGNATURE
from tfshorttext.serving.saving import load_for_embedding
from tfshorttext.tasks import classification
from tfshorttext.tasks.job import Job

log = logging.getLogger("tfshorttext")


def intent_classifier(job: Job) -> Pipeline | None:
    """The user's export, or else one trained here; None for data without intents."""
    if job.settings.task.intent_model:
        return _exported(job)
    train = _labelled(job.train)
    if not train.rows:
        return None
    log.info("Training the intent classifier.")
    dev, longest = _labelled(job.dev), job.settings.text.max_length
    helper = job.helper("fast", train, dev if dev.rows else train, {"max_length": longest})
    return classification.fit(helper)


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
