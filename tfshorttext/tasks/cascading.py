"""What every cascade shares: a small model answers the rows that it is sure of, and the rest
reach an encoder."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import tensorflow as tf

from tfshorttext.tasks.job import Job
from tfshorttext.text.branches import seldom

# Fewer held-out rows cannot show which answers are safe to keep.
LEAST_HELD_OUT = 200


class Routing(NamedTuple):
    # The first stage keeps an answer of at least this confidence, unless it doubts the scope.
    sure: float
    # The encoder's part in the probabilities of the other rows, and their share of all rows.
    weight: float
    share: float

    def blend(self, quick: Any, slow: Any) -> Any:
        return self.weight * slow + (1 - self.weight) * quick


def blends(sure: float = 0, share: float = 0) -> list[Routing]:
    """The last gives the first stage's own answers, so one is always as good as that stage."""
    return [Routing(sure, tenths / 10, share) for tenths in range(10, -1, -1)]


def wants_cascade(job: Job) -> bool:
    wanted = job.settings.flat().get("cascade", "off") if job.encoder else "off"
    if wanted != "auto":
        return wanted == "on"
    held_out = job.dev is not job.train and len(job.dev) >= LEAST_HELD_OUT
    return held_out and job.settings.spec.name == "accurate"


def lowest_safe(confidence: np.ndarray, costs: np.ndarray, budget: float) -> float:
    """The lowest confidence at and above which the rows' costs add up to no more than `budget`."""
    order = np.argsort(-confidence)
    safe = np.flatnonzero(np.cumsum(costs[order]) <= budget)
    return float(confidence[order][safe[-1]]) if len(safe) else np.inf


def revised(
    known: Sequence[tf.Tensor],
    unsure: tf.Tensor,
    consult: Callable[[tf.Tensor], Sequence[tf.Tensor]],
    hard: tf.Tensor | None = None,
) -> tuple[tf.Tensor, ...]:
    """The `known` columns, with the `unsure` rows replaced by what `consult` gives for them.

    It is given their row numbers, and is not run if there are none. The rows numbered in `hard`
    count as unsure.
    """
    if hard is not None:
        unsure = tf.tensor_scatter_nd_update(unsure, hard[:, None], tf.ones_like(hard, bool))
    at = tf.where(unsure)

    def replace() -> tuple[tf.Tensor, ...]:
        pairs = zip(known, consult(at[:, 0]), strict=True)
        return tuple(tf.tensor_scatter_nd_update(old, at, new) for old, new in pairs)

    return seldom(tf.size(at) > 0, replace, tuple(known))
