"""The two ways from a pair's features to a value: networks alone, or an SVM over one."""

import logging
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import keras
import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Examples
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.similarity import decision
from tfshorttext.tasks.similarity.features import PairFeatures
from tfshorttext.tasks.similarity.network import fit_network, matching, pair_table
from tfshorttext.training.inference import Inference, call
from tfshorttext.training.table import Batch, Table

log = logging.getLogger("tfshorttext")


class Scorer(NamedTuple):
    # From the features, [batch, models] logits or decision values.
    values: Callable[[Batch], tf.Tensor]
    dev_values: np.ndarray
    calibration: decision.Calibration
    networks: dict[str, keras.Model]


def fit_networks(job: Job, partner: Job | None, features: list[PairFeatures], dev: Table) -> Scorer:
    """The network's logit, and its partner's. They read a text differently, so they err apart."""
    fits = {}
    if partner is not None:
        log.info(f"Training the partner, {partner.settings.spec.name}.")
        fits["partner"] = fit_network(partner, features[1], dev, "partner")
    fits["network"] = fit_network(job, features[0], dev, "matcher")

    def joined(logits: dict[str, Any], batch: Mapping[str, Any]) -> tf.Tensor:
        if partner is not None:
            logits["partner"] *= tf.cast(batch["partner_reads"], tf.float32)[:, None]
        return tf.concat(list(logits.values()), axis=1)

    networks = {name: fitted.network for name, fitted in fits.items()}
    on_dev = joined({name: f.dev_outputs["logits"] for name, f in fits.items()}, dev.columns)
    return Scorer(
        lambda batch: joined({k: call(n, batch)["logits"] for k, n in networks.items()}, batch),
        on_dev,
        decision.Calibration(np.asarray(on_dev), matching(job.dev.rows)),
        networks,
    )


def fit_fusion(job: Job, features: PairFeatures, dev: Table, svm_rows: Examples) -> Scorer:
    networks: dict[str, keras.Model] = {}
    if job.settings.task.fusion != "lexical":
        networks["network"] = fit_network(job, features, dev, "matcher").network

    def evidence(batch: Batch) -> tf.Tensor:
        semantic = [call(networks["network"], batch)["features"]] if "network" in networks else []
        return tf.concat([batch["lexical"], *semantic], axis=1)

    seen = _compute(evidence, pair_table(features, svm_rows.rows))
    networks["svm"], calibration = decision.fit_svm(
        seen, matching(svm_rows.rows), job.settings.training.seed
    )

    def values(batch: Batch) -> tf.Tensor:
        return networks["svm"](evidence(batch))[:, None]

    return Scorer(values, _compute(values, dev), calibration, networks)


def _compute(function: Callable[[Batch], tf.Tensor], table: Table) -> np.ndarray:
    return Inference(lambda batch: {"value": function(batch)})(table)["value"]
