"""`fast` answers the messages that it is sure of, and only the rest reach the encoder."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import is_out_of_scope
from tfshorttext.tasks.cascading import Routing, revised
from tfshorttext.tasks.classification.classifier import label_ids
from tfshorttext.tasks.classification.confidence import Confidence, Verdict
from tfshorttext.tasks.classification.judge import Judge
from tfshorttext.tasks.classification.network import fit_network
from tfshorttext.tasks.classification.routing import choose_routing
from tfshorttext.tasks.classification.scope import best_in_scope, pick
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.planning import plan_helper

log = logging.getLogger("tfshorttext")

ROLE = "first_stage"

# `fast` has doubts about this many times the share of messages that the encoder may flag.
_CAUTION, _LEAST_DOUBTED, _MOST_DOUBTED = 3, 0.15, 0.9
# These keep the two stages' export under 130 MB.
_FIRST_STAGE = {"method": "network", "ngrams": 150_000, "max_weights": 3_000_000}


class Cascade(NamedTuple):
    first: Judge
    second: Judge
    routing: Routing

    def __call__(self, text: tf.Tensor, hard: tf.Tensor) -> tuple[Verdict, tf.Tensor]:
        """As a `Judge`. The rows numbered in `hard` reach the encoder in any case."""
        quick, truncated = self.first(text)
        unsure = quick.out_of_scope | (pick(quick.scores, quick.best) < self.routing.sure)

        def consult(rows: tf.Tensor) -> tuple[tf.Tensor, ...]:
            slow, cut = self.second(tf.gather(text, rows))
            scores = self.routing.blend(tf.gather(quick.scores, rows), slow.scores)
            best = best_in_scope(scores, self.second.confidence.in_scope)
            return scores, best, slow.out_of_scope, cut

        *verdict, truncated = revised((*quick, truncated), unsure, consult, hard)
        return Verdict._make(verdict), truncated


def fit_cascade(job: Job, labels: list[str], second: Judge) -> Cascade:
    classifier = fit_network(plan_first_stage(job), labels, False, ROLE)
    gold = label_ids(job.dev.rows, labels)
    outside = np.array([is_out_of_scope(row.label) for row in job.dev.rows])
    # Its flag rejects nothing, and only passes a message on, so it can be raised freely.
    doubted = np.clip(_CAUTION * job.settings.task.false_alarms, _LEAST_DOUBTED, _MOST_DOUBTED)
    first = Judge(classifier, Confidence(labels, classifier.sign_weights))
    first.confidence.fit(classifier.held, gold, np.zeros_like(outside), doubted)
    verdicts = first.held_verdicts(), second.held_verdicts()
    routing = choose_routing(*verdicts, gold, outside, first.confidence.in_scope)
    log_routing(routing)
    return Cascade(first, second, routing)


def plan_first_stage(job: Job) -> Job:
    helper = plan_helper(job, ROLE, "fast", job.train, job.dev, _FIRST_STAGE)
    return replace(helper, soft_targets=job.soft_targets)


def log_routing(routing: Routing) -> None:
    log.info(
        f"`fast` answers {1 - routing.share:.0%} of the held-out rows alone. For the rest, the "
        f"encoder has {routing.weight:.0%} of the say."
    )


def of_first_stage(named: Mapping[str, Any]) -> dict[str, Any]:
    """Its features or networks, under names that the encoder's do not have."""
    return {f"{ROLE}_{name}": own for name, own in named.items()}
