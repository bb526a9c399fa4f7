"""Training a pair model's network."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import tensorflow as tf
from sklearn.metrics import roc_auc_score

from tfshorttext.data.augment.paraphrases import paraphrase_groups
from tfshorttext.data.examples import Example
from tfshorttext.tasks.front_ends import hide_tokens
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.similarity.copies import epoch_versions, with_copies
from tfshorttext.tasks.similarity.features import GUIDES, PairFeatures, make_sizes
from tfshorttext.text.pieces import WordPieces
from tfshorttext.training.objective import Objective
from tfshorttext.training.table import Batch, Table
from tfshorttext.training.trainer import Fitted

_TEMPERATURE = 0.1


def pair_table(features: Callable[..., Batch], rows: list[Example]) -> Table:
    texts = [row.text for row in rows], [row.text_b or "" for row in rows]
    return Table.of(features, *texts, guides=GUIDES)


def matching(rows: list[Example]) -> np.ndarray:
    return np.array([row.label == "1" for row in rows])


def fit_network(job: Job, features: PairFeatures, dev: Table, stage: str) -> Fitted:
    settings, rows = job.settings.task, job.train.rows
    network = job.build(make_sizes(job, features))
    versions = epoch_versions(job, with_copies(job, features.preprocessor))
    copied = [row for version in versions for row in version]
    times, group_of = len(copied) // len(rows), paraphrase_groups(rows)
    targets = matching(rows) if job.soft_targets is None else job.soft_targets
    groups = [[group_of[row.text], group_of[row.text_b or ""]] for row in rows]
    train = pair_table(features, copied).with_columns(
        target=np.tile(targets.astype(np.float32), times), groups=np.tile(groups, (times, 1))
    )
    train, same = replace(train, versions=len(versions)), matching(job.dev.rows)
    objective = Objective(
        loss=partial(_loss, contrast=settings.contrast),
        score=lambda outputs: _ranking_score(outputs["logits"][:, 0], same),
        perturb=partial(_hide, job, features.pieces),
        perturbs_pieces=settings.word_dropout > 0,
    )
    return job.trainer.fit(network, train, dev, objective, stage)


def _hide(job: Job, pieces: WordPieces | None, batch: Batch) -> Batch:
    if pieces is None:
        return hide_tokens(job, batch, ("ids_a", "ids_b"))
    return batch | {"ids": pieces.hide(batch["ids"], job.settings.task.word_dropout)}


def _ranking_score(logits: np.ndarray, same: np.ndarray) -> float:
    """AUC, or accuracy if the dev part has only one class."""
    return roc_auc_score(same, logits) if 0 < same.mean() < 1 else np.mean((logits > 0) == same)


def _loss(outputs: Batch, batch: Batch, contrast: float) -> tf.Tensor:
    loss = tf.nn.sigmoid_cross_entropy_with_logits(batch["target"], outputs["logits"][:, 0])
    if contrast and "vector_a" in outputs:
        weights = batch["target"] / (tf.reduce_mean(batch["target"]) + 0.01)
        loss += contrast * weights * _retrieval_loss(outputs, batch["groups"])
    return loss


def _retrieval_loss(outputs: Batch, groups: tf.Tensor) -> tf.Tensor:
    """For finding each text's partner in the batch. Its other paraphrases are no rivals."""
    a, b = (tf.math.l2_normalize(outputs[name], axis=1) for name in ("vector_a", "vector_b"))
    rows = tf.range(tf.shape(a)[0])
    related = tf.reduce_any(groups[:, None, :, None] == groups[None, :, None, :], axis=(2, 3))
    logits = tf.matmul(a, b, transpose_b=True) / _TEMPERATURE
    logits = tf.where(related & (rows[:, None] != rows), -1e4, logits)
    entropy = partial(tf.nn.sparse_softmax_cross_entropy_with_logits, rows)
    return (entropy(logits) + entropy(tf.transpose(logits))) / 2
