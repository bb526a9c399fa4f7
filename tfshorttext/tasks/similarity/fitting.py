"""Train a pair model, and join it to its text ops and its threshold."""

import logging
from dataclasses import replace

import tensorflow as tf

from tfshorttext.data.examples import Examples
from tfshorttext.data.splits import hold_out
from tfshorttext.errors import UserError
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.planning import plan_helper
from tfshorttext.tasks.similarity import decision
from tfshorttext.tasks.similarity.features import PairFeatures
from tfshorttext.tasks.similarity.network import matching, pair_table
from tfshorttext.tasks.similarity.scorers import fit_fusion, fit_networks
from tfshorttext.training.table import Batch

log = logging.getLogger("tfshorttext")

# With fewer dev rows, a weak partner cannot be told from a good one.
_ROWS_FOR_A_PARTNER = 200


def fit(job: Job) -> Pipeline:
    settings = job.settings.task
    job, svm_rows = _set_svm_rows_aside(job)
    partner = _partner(job)
    parts = [PairFeatures(own) for own in (job, partner) if own]

    def features(text_a: tf.Tensor, text_b: tf.Tensor) -> Batch:
        batch = parts[0](text_a, text_b)
        if partner is None:
            return batch
        partners = parts[1](text_a, text_b)
        return partners | batch | {"partner_reads": partners["readable"]}

    dev = pair_table(features, job.dev.rows)
    if svm_rows is None:
        scorer = fit_networks(job, partner, parts, dev)
    else:
        scorer = fit_fusion(job, parts[0], dev, svm_rows)
    dev_scores = decision.guarded(scorer.calibration(scorer.dev_values), dev.columns)
    threshold = settings.threshold or decision.best_threshold(
        dev_scores.numpy(), matching(job.dev.rows), settings.threshold_metric
    )
    log.info(f"A score of {threshold:.2f} or more is a match.")

    def answer(text_a: tf.Tensor, text_b: tf.Tensor) -> Batch:
        batch = features(text_a, text_b)
        scores = decision.guarded(scorer.calibration(scorer.values(batch)), batch)
        return {"score": scores, "match": scores >= threshold, "truncated": batch["truncated"]}

    signatures = {"serving_default": answer, "features": features}
    return Pipeline(signatures, scorer.networks, parts, ["0", "1"])


def _partner(job: Job) -> Job | None:
    name = job.settings.task.partner
    if name == "none" or job.encoder is None or len(job.dev) < _ROWS_FOR_A_PARTNER:
        return None
    return plan_helper(job, "partner", name, job.train, job.dev, {})


def _set_svm_rows_aside(job: Job) -> tuple[Job, Examples | None]:
    """The SVM needs rows that the network has not learnt, or it trusts the network too much."""
    settings, rows = job.settings.task, job.dev
    if settings.fusion == "none":
        return job, None
    if settings.fusion == "lexical":
        if not decision.has_enough(matching(job.train.rows)):
            raise UserError(f"The SVM needs {decision.FOLDS} training pairs of each label.")
        return job, job.train
    rest = job.train
    if settings.svm_share and job.soft_targets is None:
        rest, rows = hold_out(job.train, settings.svm_share, job.settings.training.seed)
    if rows is job.train or not decision.has_enough(matching(rows.rows)):
        log.warning("Too few held-out pairs to fit the SVM on: the network alone gives the score.")
        return job, None
    return replace(job, train=rest), rows
