"""Train a classifier's network by gradient steps, with the dev part held out."""

from dataclasses import replace
from functools import partial

import keras
import numpy as np
import tensorflow as tf

from tfshorttext.data.everyday import everyday_messages
from tfshorttext.models.parts import LOGITS, ClassifierSizes, NGramSettings
from tfshorttext.tasks.classification.classifier import (
    Classifier,
    label_ids,
    reader_of,
)
from tfshorttext.tasks.classification.confidence import WITH_A_NETWORK, in_scope_flags
from tfshorttext.tasks.classification.counting import count_ids
from tfshorttext.tasks.classification.features import MessageFeatures
from tfshorttext.tasks.classification.ngram_svm import add_svm, ngram_weights
from tfshorttext.tasks.classification.scope import Reference, Scope
from tfshorttext.tasks.front_ends import PieceFeatures, TokenFeatures, hide_tokens
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.planning import language_of
from tfshorttext.tasks.rare_labels import label_weights, rare_offsets
from tfshorttext.tasks.vectors import initial_vectors
from tfshorttext.training.inference import infer
from tfshorttext.training.objective import Objective
from tfshorttext.training.table import Batch, Sequences, Table

_ROWS_FOR_CENTROIDS = 1500


def fit_network(
    job: Job, labels: list[str], with_answers: bool, stage: str = "classifier"
) -> Classifier:
    rows, language = job.train.rows, language_of(job.train)
    gold, everyday = label_ids(rows, labels), everyday_messages(language)
    answered = [i for i, row in enumerate(rows) if row.answer and with_answers]
    answers = [rows[i].answer or "" for i in answered]
    front, sizes = front_end(job, len(labels), answers)
    features = MessageFeatures(job, front, everyday, language)

    # A new question has no answer yet, so each row is also learnt, and dev is scored, without one.
    source = np.array([*range(len(rows)), *answered])
    texts = [rows[i].text for i in source]
    train = Table.of(features, texts, *([[""] * len(rows) + answers] if answers else []))
    words = count_ids(train.columns["words"], len(features.words.general))[: len(rows)]
    train = train.without("words").with_columns(
        target=gold[source] if job.soft_targets is None else job.soft_targets[source],
        weight=_weights(job, gold, len(labels))[gold[source]],
    )
    dev = Table.of(features, [row.text for row in job.dev.rows])
    network = _train(job, sizes, train, gold[source], dev, label_ids(job.dev.rows, labels), stage)

    read, in_scope = reader_of(network, features), in_scope_flags(labels)
    typical = _few_of_each(gold, np.flatnonzero(in_scope))
    own = read([rows[i].text for i in typical])
    general = features.words.general
    scope = Scope(
        in_scope, Reference(own, gold[typical], words[in_scope[gold]], read(everyday), general)
    )
    held = scope.evidence(read([row.text for row in job.dev.rows]))
    return Classifier(features, network, scope, WITH_A_NETWORK, job.dev.rows, held)


def front_end(
    job: Job, labels: int, answers: list[str]
) -> tuple[PieceFeatures | TokenFeatures, ClassifierSizes]:
    if job.encoder is not None:
        return PieceFeatures(job), ClassifierSizes(labels, encoder=job.encoder)
    model = job.settings.model
    features = TokenFeatures(job, model.ngrams if isinstance(model, NGramSettings) else 0, answers)
    matrix = initial_vectors(job, features.preprocessor, features.vocabulary)
    ngrams = features.ngrams.size if features.ngrams is not None else 0
    return features, ClassifierSizes(labels, features.vocabulary.size, matrix, ngrams)


def _train(
    job: Job,
    sizes: ClassifierSizes,
    train: Table,
    gold: np.ndarray,
    dev: Table,
    dev_gold: np.ndarray,
    stage: str,
) -> keras.Model:
    by_label = _weights(job, gold, sizes.labels)
    counted = np.where(dev_gold >= 0, by_label[dev_gold], 1)
    objective = Objective(
        loss=partial(_loss, smoothing=job.settings.task.label_smoothing),
        score=lambda out: np.average(out["logits"].argmax(axis=1) == dev_gold, weights=counted),
        perturb=partial(hide_tokens, job),
    )
    ngrams = train.columns.get("ngrams")
    if isinstance(ngrams, Sequences):
        counts = count_ids(ngrams, sizes.ngrams)
        sizes = replace(sizes, ngram_weights=ngram_weights(counts, gold))
    network = job.trainer.fit(job.build(sizes), train, dev, objective, stage).network
    if sizes.ngram_weights is not None and (strength := job.settings.model.svm_weight):
        add_svm(network, counts, sizes.ngram_weights, gold, strength, by_label)
    if by_label.max() > 1:
        offsets = rare_offsets(gold, infer(network, dev)["logits"], dev_gold)
        network.get_layer(LOGITS).bias.assign_add(offsets)
    return network


def _weights(job: Job, gold: np.ndarray, labels: int) -> np.ndarray:
    weighed = job.settings.task.weigh_rare_labels
    return label_weights(gold, labels) if weighed else np.ones(labels, np.float32)


def _loss(outputs: Batch, batch: Batch, smoothing: float) -> tf.Tensor:
    target, classes = batch["target"], outputs["logits"].shape[1]
    if target.dtype.is_integer:
        target = tf.one_hot(target, classes)
    target = target * (1 - smoothing) + smoothing / classes
    return batch["weight"] * tf.nn.softmax_cross_entropy_with_logits(target, outputs["logits"])


def _few_of_each(gold: np.ndarray, labels: np.ndarray) -> np.ndarray:
    each = int(np.clip(_ROWS_FOR_CENTROIDS // len(labels), 5, 100))
    members = (np.flatnonzero(gold == label) for label in labels)
    return np.concatenate([rows[:: max(len(rows) // each, 1)][:each] for rows in members])
