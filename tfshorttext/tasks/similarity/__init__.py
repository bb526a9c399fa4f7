"""Whether two texts mean the same."""

import logging
from collections.abc import Callable
from dataclasses import replace

import keras
import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Examples
from tfshorttext.data.splits import hold_out
from tfshorttext.errors import UserError
from tfshorttext.serving.pipeline import Pipeline
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.similarity import decision
from tfshorttext.tasks.similarity.features import PairFeatures
from tfshorttext.tasks.similarity.network import fit_network, matching, pair_table
from tfshorttext.tasks.similarity.settings import Settings as Settings
from tfshorttext.training.inference import Inference, call
from tfshorttext.training.table import Batch, Table

log = logging.getLogger("tfshorttext")


def fit(job: Job) -> Pipeline:
    settings = job.settings.task
    job, svm_rows = _set_svm_rows_aside(job)
    features = PairFeatures(job)
    dev, same = pair_table(features, job.dev.rows), matching(job.dev.rows)
    networks: dict[str, keras.Model] = {}
    if settings.fusion != "lexical":
        networks["network"], dev_outputs = fit_network(job, features, dev)

    def evidence(batch: Batch) -> tf.Tensor:
        semantic = [call(networks["network"], batch)["features"]] if "network" in networks else []
        return tf.concat([batch["lexical"], *semantic], axis=1)

    if svm_rows is None:
        calibration = decision.Calibration(dev_outputs["logits"][:, 0], same)
    else:
        seen = _compute(evidence, pair_table(features, svm_rows.rows))
        networks["svm"], calibration = decision.fit_svm(
            seen, matching(svm_rows.rows), job.settings.training.seed
        )

    def score(batch: Batch) -> tf.Tensor:
        if "svm" in networks:
            return decision.guarded(calibration(networks["svm"](evidence(batch))), batch)
        logits = call(networks["network"], batch)["logits"][:, 0]
        return decision.guarded(calibration(logits), batch)

    threshold = settings.threshold or decision.best_threshold(
        _compute(score, dev), same, settings.threshold_metric
    )
    log.info(f"A score of {threshold:.2f} or more is a match.")

    def answer(text_a: tf.Tensor, text_b: tf.Tensor) -> Batch:
        batch = features(text_a, text_b)
        scores = score(batch)
        return {"score": scores, "match": scores >= threshold, "truncated": batch["truncated"]}

    signatures = {
        "serving_default": answer,
        "features": lambda text_a, text_b: features(text_a, text_b),
    }
    return Pipeline(signatures, networks, [features], ["0", "1"])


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


def _compute(function: Callable[[Batch], tf.Tensor], table: Table) -> np.ndarray:
    return Inference(lambda batch: {"value": function(batch)})(table)["value"]
