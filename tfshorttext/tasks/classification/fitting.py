"""Train a classifier, and join it to its text ops and its confidence."""

from collections.abc import Callable

import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Examples, is_out_of_scope
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.serving.rows import Row, to_rows
from tfshorttext.tasks.classification.classifier import Classifier, label_ids, with_words
from tfshorttext.tasks.classification.confidence import Confidence
from tfshorttext.tasks.classification.few_rows import fit_few_rows
from tfshorttext.tasks.classification.method import is_linear
from tfshorttext.tasks.classification.network import fit_network
from tfshorttext.tasks.classification.refusals import heed, with_readings
from tfshorttext.tasks.hierarchy.levels import confidence_for
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.teaching import sorted_labels
from tfshorttext.text.negation import find_refusals
from tfshorttext.training.table import Batch


def fit(job: Job) -> Pipeline:
    settings, labels = job.settings.task, sorted_labels(job.train)
    with_answers = settings.use_answers and any(row.answer for row in job.train.rows)
    linear = is_linear(job.settings)
    classifier = fit_few_rows(job, labels) if linear else fit_network(job, labels, with_answers)
    features, network, scope, sign_weights, held_rows, held, rewrite = classifier
    confidence = confidence_for(labels, sign_weights, settings.level_confidence)
    outside = np.array([is_out_of_scope(row.label) for row in held_rows])
    confidence.fit(held, label_ids(held_rows, labels), outside, settings.false_alarms)

    def read(text: tf.Tensor) -> tf.Tensor:
        return text if rewrite is None else rewrite(text)

    def classify(text: tf.Tensor, answer: tf.Tensor | None = None) -> Batch:
        refusals = find_refusals(text)
        if answer is not None:
            answer = tf.pad(answer, [[0, 2 * tf.size(refusals.rows)]], constant_values="")
        batch = features(read(with_readings(text, refusals)), answer)
        outputs = with_words(network, batch)
        verdict = heed(
            confidence.judge(outputs["logits"], scope(outputs), batch["known"]), refusals
        )
        return confidence.answer(verdict) | {"truncated": batch["truncated"][: tf.size(text)]}

    signatures: dict[str, Callable[..., Batch]] = {
        "serving_default": lambda text: classify(text),
        "features": lambda text: features(read(text)),
        "labels": lambda text: {"labels": tf.tile(confidence.labels[None], [tf.size(text), 1])},
    }
    if with_answers:
        signatures["with_answer"] = lambda text, answer: classify(text, answer)
    parts = [features, scope, confidence, rewrite]
    out_of_fold = None if job.dev.rows else _out_of_fold(job, classifier, confidence)
    return Pipeline(signatures, {"network": network}, parts, labels, out_of_fold=out_of_fold)


def _out_of_fold(
    job: Job, classifier: Classifier, confidence: Confidence
) -> tuple[Examples, list[Row]] | None:
    if classifier.held_rows is job.train.rows:
        return None
    logits, signs = (tf.constant(classifier.held[name]) for name in ("logits", "signs"))
    answers = confidence.answer(confidence.judge(logits, signs, True))
    rows = to_rows({name: values.numpy() for name, values in answers.items()})
    return job.train.with_rows(classifier.held_rows), rows
