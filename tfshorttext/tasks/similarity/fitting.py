"""Train a pair model, and join it to its text ops and its threshold."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Examples
from tfshorttext.data.splits import hold_out
from tfshorttext.errors import UserError
from tfshorttext.export.pipeline import Pipeline, tell_threshold
from tfshorttext.tasks.cascading import wants_cascade
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.similarity.cascade import Cascade
from tfshorttext.tasks.similarity.decision import Decision, Labelled
from tfshorttext.tasks.similarity.network import matching
from tfshorttext.tasks.similarity.signals import Signals
from tfshorttext.tasks.similarity.svm import FOLDS, has_enough
from tfshorttext.training.table import Batch

log = logging.getLogger("tfshorttext")


def fit(job: Job) -> Pipeline:
    job, svm_part = _set_svm_rows_aside(job)
    signals = Signals(job)
    dev = signals.of(job.dev.rows)
    own_rows = None if svm_part is None or svm_part is job.dev else signals.of(svm_part.rows)

    def decide(rows: Labelled) -> Decision | Cascade:
        svm_rows = rows if svm_part is job.dev else own_rows
        full = Decision(job.settings.task, rows, svm_rows, job.settings.training.seed)
        return Cascade(job.settings.task, rows, full) if wants_cascade(job) else full

    decision = decide(dev)
    log.info(f"A score of {decision.threshold:.2f} or more is a match.")
    networks = signals.networks
    if isinstance(decision, Cascade):
        log.info(f"The partner answers {1 - decision.share:.0%} of the held-out pairs alone.")
    elif decision.svm is not None:
        networks = networks | {"svm": decision.svm}

    def answer(text_a: tf.Tensor, text_b: tf.Tensor) -> Batch:
        if isinstance(decision, Cascade):
            found = signals.quick(text_a, text_b)
            verdict = decision.answer(signals, found, text_a, text_b)
        else:
            found = signals(text_a, text_b)
            verdict = decision(found)
        return verdict | {"truncated": found["truncated"]}

    def threshold(text_a: tf.Tensor, text_b: tf.Tensor) -> Batch:
        return tell_threshold(decision.threshold, text_a)

    held_out = job.dev is not job.train and len(job.dev) > 1
    return Pipeline(
        {"serving_default": answer, "features": signals.features, "threshold": threshold},
        networks,
        signals.parts,
        ["0", "1"],
        out_of_fold=(job.dev, out_of_fold(decide, dev)) if held_out else None,
        threshold=decision.threshold,
    )


def out_of_fold(
    decide: Callable[[Labelled], Decision | Cascade], dev: Labelled
) -> list[dict[str, Any]]:
    """Each dev row's answer from an SVM, weights and a threshold that were fitted without it."""
    count = len(dev.same)
    # Dealing the rows out by label gives every fold its share of each.
    fold_of = np.argsort(np.argsort(dev.same, kind="stable")) % FOLDS
    scores, matches = np.zeros(count), np.zeros(count, bool)
    for fold in np.unique(fold_of):
        held = fold_of == fold
        answers = decide(dev.take(~held))(dev.take(held).columns)
        scores[held], matches[held] = answers["score"], answers["match"]
    return [
        {"score": s, "match": m} for s, m in zip(scores.tolist(), matches.tolist(), strict=True)
    ]


def _set_svm_rows_aside(job: Job) -> tuple[Job, Examples | None]:
    """The SVM needs rows that the network has not learnt, or it trusts the network too much."""
    settings, rows = job.settings.task, job.dev
    if settings.fusion == "none":
        return job, None
    if settings.fusion == "lexical":
        if not has_enough(matching(job.train.rows)):
            raise UserError(f"The SVM needs {FOLDS} training pairs of each label.")
        return job, job.train
    rest = job.train
    if settings.svm_share and job.soft_targets is None:
        rest, rows = hold_out(job.train, settings.svm_share, job.settings.training.seed)
    if rows is job.train or not has_enough(matching(rows.rows)):
        log.warning("Too few held-out pairs to fit the SVM on: the network alone gives the score.")
        return job, None
    return replace(job, train=rest), rows
