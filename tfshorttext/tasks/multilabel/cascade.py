"""`fast` labels the messages that it is sure of, and the rest get a blend with the encoder."""

from typing import NamedTuple

import numpy as np
import tensorflow as tf

from tfshorttext.tasks.cascading import Routing, blends, lowest_safe, revised
from tfshorttext.tasks.classification.cascade import ROLE, log_routing, plan_first_stage
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.multilabel.judge import Judge, Scored
from tfshorttext.tasks.multilabel.network import fit_network
from tfshorttext.tasks.multilabel.thresholds import best_micro_f1

# The micro F1 that the first stage's own answers are expected to cost, against the blend's.
_F1_LOST = 0.0005
# However well the held-out rows went, a less confident answer is checked.
_LEAST_SURE = 0.8


class Cascade(NamedTuple):
    first: Judge
    second: Judge
    routing: Routing

    def __call__(self, text: tf.Tensor, hard: tf.Tensor) -> Scored:
        """As a `Judge`. The rows numbered in `hard` reach the encoder in any case."""
        quick = self.first(text)
        unsure = ~quick.known | (sureness(quick.scores) < self.routing.sure)

        def consult(rows: tf.Tensor) -> Scored:
            slow, own = self.second(tf.gather(text, rows)), tf.gather(quick.scores, rows)
            own = tf.where(tf.gather(quick.known, rows)[:, None], own, slow.scores)
            return slow._replace(scores=self.routing.blend(own, slow.scores))

        return Scored._make(revised(quick, unsure, consult, hard))


def sureness(scores: tf.Tensor) -> tf.Tensor:
    """The chance that every label is decided rightly. Only the encoder may find no label."""
    chance = tf.reduce_prod(tf.maximum(scores, 1 - scores), axis=1)
    return tf.where(tf.reduce_max(scores, axis=1) > 0.5, chance, 0)


def choose_routing(quick: np.ndarray, slow: np.ndarray, gold: np.ndarray) -> Routing:
    """From both stages' [rows, labels] scores for held-out rows."""

    def log_loss(routing: Routing) -> float:
        scores = routing.blend(quick, slow)
        return -np.log(np.where(gold, scores, 1 - scores) + 1e-9).sum()

    least = best_micro_f1(quick, gold)
    good = (own for own in blends() if best_micro_f1(own.blend(quick, slow), gold) >= least)
    routing = min(good, key=log_loss)
    # The blend's own odds are a steadier measure of a loss than a few wrong labels.
    blend = routing.blend(quick, slow)
    costs = (np.abs(2 * blend - 1) * ((quick > 0.5) != (blend > 0.5))).sum(axis=1)
    confidence = sureness(quick).numpy()
    sure = max(_LEAST_SURE, lowest_safe(confidence, costs, _F1_LOST * 2 * gold.sum()))
    return Routing(sure, routing.weight, float(np.mean(confidence < sure)))


def fit_cascade(job: Job, second: Judge, gold: np.ndarray) -> Cascade:
    """This also moves the thresholds of `second` to suit the cascade's scores."""
    helper, tree = plan_first_stage(job), second.thresholds.tree
    first = Judge.of(fit_network(helper, tree, ROLE), tree)
    quick, slow = first.held_scores(), second.held_scores()
    routing = choose_routing(quick, slow, gold)
    sent = sureness(quick).numpy() < routing.sure
    second.thresholds.fit_cuts(np.where(sent[:, None], routing.blend(quick, slow), quick), gold)
    log_routing(routing)
    return Cascade(first, second, routing)
