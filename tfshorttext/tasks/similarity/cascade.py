"""The partner answers the pairs that it is sure of, and only the rest reach the encoders."""

from dataclasses import replace

import numpy as np
import tensorflow as tf

from tfshorttext.tasks.cascading import lowest_safe, revised
from tfshorttext.tasks.similarity.decision import Columns, Decision, Labelled
from tfshorttext.tasks.similarity.settings import SimilaritySettings
from tfshorttext.tasks.similarity.signals import Signals, first_stage
from tfshorttext.tasks.similarity.words import UNFAMILIAR
from tfshorttext.training.table import Batch

# The accuracy that the partner's own answers are expected to cost, against both stages together.
_ACCURACY_LOST = 0.001
# However well the held-out rows went, a less confident answer is checked.
_LEAST_SURE = 0.7


class Cascade:
    """Called on the columns of both stages it answers as `answer` does, which skips the second."""

    def __init__(self, settings: SimilaritySettings, dev: Labelled, full: Decision) -> None:
        self.full, self.threshold = full, full.threshold
        quick = first_stage(dev.columns)
        settings = replace(settings, threshold=self.threshold)
        self.quick = Decision(settings, Labelled(quick, dev.same), None, seed=0)
        scores, better = self.quick.scores(quick), full.scores(dev.columns)
        confidence = self._confidence(quick, scores).numpy()
        # The full score's own odds are a steadier measure of a loss than a few hundred labels.
        overruled = (scores >= self.threshold) != (better >= self.threshold)
        costs = np.where(overruled, 2 * self._sureness(better) - 1, 0)
        self.sure = max(_LEAST_SURE, lowest_safe(confidence, costs, _ACCURACY_LOST * len(costs)))
        self.share = float(np.mean(confidence < self.sure))

    def __call__(self, columns: Columns) -> Batch:
        quick = first_stage(columns)
        scores = self.quick.scores(quick)
        unsure = self._confidence(quick, scores) < self.sure
        return self.full.verdict(tf.where(unsure, self.full.scores(columns), scores))

    def answer(self, signals: Signals, quick: Batch, text_a: tf.Tensor, text_b: tf.Tensor) -> Batch:
        """`quick` is what `signals.quick` gave for these texts."""
        scores = self.quick.scores(quick)

        def consult(rows: tf.Tensor) -> list[tf.Tensor]:
            own = tf.nest.map_structure(lambda all_: tf.gather(all_, rows), (quick, text_a, text_b))
            return [self.full.scores(signals.refined(*own))]

        (scores,) = revised([scores], self._confidence(quick, scores) < self.sure, consult)
        return self.full.verdict(scores)

    def _confidence(self, quick: Columns, scores: tf.Tensor) -> tf.Tensor:
        """0 where the dev rows cannot vouch for the partner, and 1 where no encoder has a say."""
        doubtful = tf.logical_not(quick["readable"])
        settled = tf.logical_or(quick["identical"], quick["unjudged"])
        if "kind" in quick:
            # The general score could turn these into matches, once it has the sentence encoder.
            highest = scores + (1 - scores) * tf.gather(self.full.trust, quick["kind"])
            doubtful |= (scores < self.threshold) & (highest >= self.threshold)
            doubtful |= quick["changed"] | quick["vague"] | (quick["kind"] == UNFAMILIAR)
            settled |= quick["conflict"]
        return tf.where(settled, 1.0, tf.where(doubtful, 0.0, self._sureness(scores)))

    def _sureness(self, scores: tf.Tensor) -> tf.Tensor:
        """From 0.5 at the threshold to 1 at a score of 0 or 1."""
        match, other = scores * (1 - self.threshold), (1 - scores) * self.threshold
        return tf.math.divide_no_nan(tf.maximum(match, other), match + other)
