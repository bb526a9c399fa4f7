"""`fast` tags the messages that it is sure of. For the rest, it and the encoder decide together."""

import logging
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import tensorflow as tf

from tfshorttext.layers.lattice import Lattice
from tfshorttext.tasks.cascading import lowest_safe, revised
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.planning import plan_helper
from tfshorttext.tasks.slots.best_path import at_tags, best_path
from tfshorttext.tasks.slots.decoding import tagged_spans
from tfshorttext.training.inference import Inference
from tfshorttext.training.table import Batch, Table

log = logging.getLogger("tfshorttext")

ROLE = "first_stage"

# What the first stage's own answers may cost, in slot F1.
_F1_LOST = 0.001
# However well the held-out rows went, a message with a less certain tag is checked.
_LEAST_SURE = 0.99
_WEIGHTS = (1.0, 0.8, 0.6, 0.4, 0.2, 0.0)
_SHARED = ("use_intent", "use_lexicons", "vary_values", "min_count", "max_vocabulary")

Reader = Callable[[Batch], Lattice]


class Routing(NamedTuple):
    # The first stage keeps its tags for a message if each has at least this probability.
    sure: float = _LEAST_SURE
    # The encoder's part in the scores of the other messages.
    weight: float = 0.6

    def __call__(
        self,
        quick: Lattice,
        cut: tf.Tensor,
        consult: Callable[[tf.Tensor], tuple[Lattice, tf.Tensor]],
    ) -> tuple[tf.Tensor, ...]:
        """Tags, marginals and what was cut. `consult` asks the encoder about numbered rows."""
        tags, marginals = best_path(quick)

        def blended(rows: tf.Tensor) -> tuple[tf.Tensor, ...]:
            slow, truncated = consult(rows)
            own = slow._replace(scores=tf.gather(quick.scores, rows), transitions=quick.transitions)
            return *best_path(_blend(own, slow, self.weight)), truncated

        unsure = _certainty(tags, marginals, quick.mask) < self.sure
        return revised((tags, marginals, cut), unsure, blended)


def plan_first_stage(job: Job) -> Job:
    """The two taggers read the same tokens, lexicons and vocabularies."""
    main = job.settings.flat()
    own = {key: main[key] for key in _SHARED if key in job.settings.named}
    return plan_helper(job, ROLE, "fast", job.train, job.dev, own)


def choose_routing(quick: Reader, slow: Reader, dev: Table, slots: int) -> Routing:
    """The blend that fits the held-out rows best, and then the fewest rows that need it."""

    def forward(batch: Batch) -> Batch:
        packed = {"quick": quick(batch).pack(), "slow": slow(batch).pack()}
        return packed | {"gold": batch["tags"]}

    parts = [_outcomes(outputs, slots) for _, outputs in Inference(forward).batches(dev)]
    certainty, spans, errors, losses = (np.concatenate(own) for own in zip(*parts, strict=True))
    # The last weight gives `fast`'s own tags, so one is always as good as `fast`.
    allowed = errors.sum(axis=0) <= errors[:, -1].sum()
    best = int(np.argmin(np.where(allowed, losses.sum(axis=0), np.inf)))
    # F1 is one less the errors over the given and the wanted slots together.
    safe = lowest_safe(certainty, errors[:, -1] - errors[:, best], _F1_LOST * 2 * spans.sum())
    routing = Routing(max(_LEAST_SURE, safe), _WEIGHTS[best])
    log.info(
        f"`fast` tags {np.mean(certainty >= routing.sure):.0%} of the held-out rows alone. For the "
        f"rest, the encoder has {routing.weight:.0%} of the say."
    )
    return routing


def _outcomes(outputs: dict[str, np.ndarray], slots: int) -> tuple[np.ndarray, ...]:
    """Each row's certainty and number of slots, and its errors and loss under each weight."""
    quick, slow = Lattice.unpack(outputs["quick"]), Lattice.unpack(outputs["slow"])
    gold, wanted = outputs["gold"], tagged_spans(outputs["gold"], slots)

    def by_row(spans: set[tuple[int, ...]]) -> np.ndarray:
        return np.bincount([row for row, *_ in spans], minlength=len(gold))

    blends = [_blend(quick, slow, weight) for weight in _WEIGHTS]
    paths = [best_path(blend) for blend in blends]
    errors = [by_row(tagged_spans(tags.numpy(), slots) ^ wanted) for tags, _ in paths]
    losses = [-blend.log_likelihood(gold) for blend in blends]
    certainty = _certainty(*paths[-1], quick.mask).numpy()
    return certainty, by_row(wanted), np.stack(errors, axis=1), np.stack(losses, axis=1)


def _blend(quick: Lattice, slow: Lattice, weight: float) -> Lattice:
    mixed = (weight * b + (1 - weight) * a for a, b in zip(quick[:2], slow[:2], strict=True))
    return Lattice._make([*mixed, slow.mask])


def _certainty(tags: tf.Tensor, marginals: tf.Tensor, mask: tf.Tensor) -> tf.Tensor:
    """The probability of each row's least certain tag, which may be that a token is in no slot."""
    return tf.reduce_min(tf.where(mask, at_tags(marginals, tags), 1.0), axis=1)
