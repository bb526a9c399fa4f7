"""Train a classifier, and join it to its text ops and its confidence."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Example, is_out_of_scope
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.models.parts import ClassifierSizes, NGramSettings
from tfshorttext.tasks.classification.confidence import Confidence
from tfshorttext.tasks.classification.linear import add_svm, count_ngrams, ngram_weights
from tfshorttext.tasks.front_ends import PieceFeatures, TokenFeatures, hide_tokens
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.vectors import initial_vectors
from tfshorttext.training.inference import call, infer
from tfshorttext.training.objective import Objective
from tfshorttext.training.table import Batch, Sequences, Table
from tfshorttext.training.trainer import Fitted

# A class with fewer rows than this weighs as much as if it had this many.
_RARE = 5
_ROWS_FOR_CENTROIDS = 1500


def fit(job: Job) -> Pipeline:
    settings, rows = job.settings.task, job.train.rows
    labels = sorted({row.label for row in rows if row.label is not None})
    gold, dev_gold = _label_ids(rows, labels), _label_ids(job.dev.rows, labels)
    answered = [i for i, row in enumerate(rows) if row.answer and settings.use_answers]
    answers = [rows[i].answer or "" for i in answered]
    features, sizes = _front_end(job, len(labels), answers)

    def table(examples: Sequence[Example]) -> Table:
        return Table.of(features, [row.text for row in examples])

    # A new question has no answer yet, so each row is also learnt, and dev is scored, without one.
    source = np.array([*range(len(rows)), *answered])
    texts = [rows[i].text for i in source]
    train = Table.of(features, texts, [""] * len(rows) + answers) if answers else table(rows)
    train = train.with_columns(
        target=gold[source] if job.soft_targets is None else job.soft_targets[source],
        weight=np.maximum(_RARE / np.bincount(gold), 1).astype(np.float32)[gold[source]],
    )
    objective = Objective(
        loss=partial(_loss, smoothing=settings.label_smoothing),
        score=lambda outputs: np.mean(outputs["logits"].argmax(axis=1) == dev_gold),
        perturb=partial(hide_tokens, job),
    )
    dev = table(job.dev.rows)
    network, dev_outputs = _fit_network(job, sizes, train, gold[source], dev, objective)

    typical = _few_of_each(gold, len(labels))
    confidence = Confidence(
        labels, infer(network, table([rows[i] for i in typical])), gold[typical]
    )
    outside = np.array([is_out_of_scope(row.label) for row in job.dev.rows])
    confidence.fit(dev_outputs, dev_gold, outside, settings.false_alarms)

    def classify(batch: Batch) -> Batch:
        return confidence(call(network, batch), batch["known"]) | {"truncated": batch["truncated"]}

    signatures: dict[str, Callable[..., Batch]] = {
        "serving_default": lambda text: classify(features(text)),
        "features": lambda text: features(text),
        "labels": lambda text: {"labels": tf.tile(confidence.labels[None], [tf.size(text), 1])},
    }
    if answers:
        signatures["with_answer"] = lambda text, answer: classify(features(text, answer))
    return Pipeline(signatures, {"network": network}, [features, confidence], labels)


def _front_end(
    job: Job, labels: int, answers: list[str]
) -> tuple[PieceFeatures | TokenFeatures, ClassifierSizes]:
    if job.encoder is not None:
        return PieceFeatures(job), ClassifierSizes(labels, encoder=job.encoder)
    model = job.settings.model
    features = TokenFeatures(job, model.ngrams if isinstance(model, NGramSettings) else 0, answers)
    matrix = initial_vectors(job, features.preprocessor, features.vocabulary)
    ngrams = features.ngrams.size if features.ngrams is not None else 0
    return features, ClassifierSizes(labels, features.vocabulary.size, matrix, ngrams)


def _fit_network(
    job: Job,
    sizes: ClassifierSizes,
    train: Table,
    gold: np.ndarray,
    dev: Table,
    objective: Objective,
) -> Fitted:
    ngrams = train.columns.get("ngrams")
    if not isinstance(ngrams, Sequences):
        return job.trainer.fit(job.build(sizes), train, dev, objective, "classifier")
    counts = count_ngrams(ngrams, sizes.ngrams)
    weights, strength = ngram_weights(counts, gold), job.settings.model.svm_weight
    network = job.build(replace(sizes, ngram_weights=weights))
    fitted = job.trainer.fit(network, train, dev, objective, "classifier")
    if strength:
        add_svm(fitted.network, counts, weights, gold, strength)
        return Fitted(fitted.network, infer(fitted.network, dev))
    return fitted


def _label_ids(rows: Sequence[Example], labels: list[str]) -> np.ndarray:
    ids: dict[str | None, int] = {label: index for index, label in enumerate(labels)}
    return np.array([ids.get(row.label, -1) for row in rows])


def _loss(outputs: Batch, batch: Batch, smoothing: float) -> tf.Tensor:
    target, classes = batch["target"], outputs["logits"].shape[1]
    if target.dtype.is_integer:
        target = tf.one_hot(target, classes)
    target = target * (1 - smoothing) + smoothing / classes
    return batch["weight"] * tf.nn.softmax_cross_entropy_with_logits(target, outputs["logits"])


def _few_of_each(gold: np.ndarray, classes: int) -> np.ndarray:
    each = int(np.clip(_ROWS_FOR_CENTROIDS // classes, 5, 30))
    members = (np.flatnonzero(gold == label) for label in range(classes))
    return np.concatenate([rows[:: max(len(rows) // each, 1)][:each] for rows in members])
