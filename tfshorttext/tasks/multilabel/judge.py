"""A scorer with its thresholds: from messages to each label's calibrated score."""

from typing import NamedTuple

import numpy as np
import tensorflow as tf

from tfshorttext.tasks.hierarchy.tree import Tree
from tfshorttext.tasks.multilabel.scorer import Scorer, label_flags
from tfshorttext.tasks.multilabel.thresholds import Thresholds
from tfshorttext.training.table import Batch


class Scored(NamedTuple):
    # [texts, nodes].
    scores: tf.Tensor
    # Whether the model could read each text, and whether it read only the start.
    known: tf.Tensor
    truncated: tf.Tensor


class Judge(NamedTuple):
    scorer: Scorer
    thresholds: Thresholds

    @classmethod
    def of(cls, scorer: Scorer, tree: Tree) -> "Judge":
        gold = label_flags(scorer.held_rows, tree)
        return cls(scorer, Thresholds(tree, scorer.held_logits, gold, scorer.stray_logits))

    def features(self, text: tf.Tensor) -> Batch:
        rewrite = self.scorer.rewrite
        return self.scorer.features(text if rewrite is None else rewrite(text))

    def __call__(self, text: tf.Tensor) -> Scored:
        batch = self.features(text)
        scores = self.thresholds.scores(self.scorer.logits(batch))
        return Scored(scores, batch["known"], batch["truncated"])

    def held_scores(self) -> np.ndarray:
        return self.thresholds.scores(tf.constant(self.scorer.held_logits)).numpy()

    @property
    def parts(self) -> list[tf.Module | None]:
        return [self.scorer.features, self.thresholds, self.scorer.rewrite]
