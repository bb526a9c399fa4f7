"""Train a classifier, and join it to its text ops and its confidence."""

from collections.abc import Callable

import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Examples, is_out_of_scope
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.serving.rows import Row, to_rows
from tfshorttext.tasks.cascading import wants_cascade
from tfshorttext.tasks.classification.cascade import ROLE, fit_cascade, of_first_stage
from tfshorttext.tasks.classification.classifier import label_ids
from tfshorttext.tasks.classification.few_rows import fit_few_rows
from tfshorttext.tasks.classification.judge import Judge
from tfshorttext.tasks.classification.method import is_linear
from tfshorttext.tasks.classification.network import fit_network
from tfshorttext.tasks.classification.refusals import compared_rows, heed, with_readings
from tfshorttext.tasks.hierarchy.levels import confidence_for
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.teaching import sorted_labels
from tfshorttext.text.branches import seldom
from tfshorttext.text.negation import find_refusals
from tfshorttext.training.table import Batch


def fit(job: Job) -> Pipeline:
    settings, labels = job.settings.task, sorted_labels(job.train)
    with_answers = settings.use_answers and any(row.answer for row in job.train.rows)
    linear = is_linear(job.settings)
    classifier = fit_few_rows(job, labels) if linear else fit_network(job, labels, with_answers)
    sign_weights, held_rows, held = classifier.sign_weights, classifier.held_rows, classifier.held
    confidence = confidence_for(labels, sign_weights, settings.level_confidence)
    outside = np.array([is_out_of_scope(row.label) for row in held_rows])
    confidence.fit(held, label_ids(held_rows, labels), outside, settings.false_alarms)

    judge = Judge(classifier, confidence)
    cascade = fit_cascade(job, labels, judge) if not linear and wants_cascade(job) else None

    def classify(text: tf.Tensor, answer: tf.Tensor | None = None) -> Batch:
        refusals = find_refusals(text)
        readings = with_readings(text, refusals)
        if answer is not None:
            answer = tf.pad(answer, [[0, 2 * tf.size(refusals.rows)]], constant_values="")
        if cascade is None or answer is not None:
            verdict, truncated = judge(readings, answer)
        else:
            verdict, truncated = cascade(readings, compared_rows(text, refusals))
        heeded = seldom(tf.size(refusals.rows) > 0, lambda: heed(verdict, refusals), verdict)
        return confidence.answer(heeded) | {"truncated": truncated[: tf.size(text)]}

    def features(text: tf.Tensor) -> Batch:
        first = cascade.first.features(text) if cascade else {}
        return judge.features(text) | of_first_stage(first)

    signatures: dict[str, Callable[..., Batch]] = {
        "serving_default": lambda text: classify(text),
        "features": features,
        "labels": lambda text: {"labels": tf.tile(confidence.labels[None], [tf.size(text), 1])},
    }
    if with_answers:
        signatures["with_answer"] = lambda text, answer: classify(text, answer)
    networks, parts = {"network": classifier.network}, judge.parts
    if cascade:
        networks[ROLE], parts = cascade.first.classifier.network, parts + cascade.first.parts
    out_of_fold = None if job.dev.rows else _out_of_fold(job, judge)
    return Pipeline(signatures, networks, parts, labels, out_of_fold=out_of_fold)


def _out_of_fold(job: Job, judge: Judge) -> tuple[Examples, list[Row]] | None:
    classifier = judge.classifier
    if classifier.held_rows is job.train.rows:
        return None
    answers = judge.confidence.answer(judge.held_verdicts())
    rows = to_rows({name: np.asarray(values) for name, values in answers.items()})
    return job.train.with_rows(classifier.held_rows), rows
