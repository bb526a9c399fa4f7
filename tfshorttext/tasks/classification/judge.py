"""A classifier with its confidence: from messages to verdicts."""

from typing import NamedTuple

import numpy as np
import tensorflow as tf

from tfshorttext.tasks.classification.classifier import Classifier, with_words
from tfshorttext.tasks.classification.confidence import Confidence, Verdict
from tfshorttext.training.table import Batch


class Judge(NamedTuple):
    classifier: Classifier
    confidence: Confidence

    def features(self, text: tf.Tensor, answer: tf.Tensor | None = None) -> Batch:
        rewrite = self.classifier.rewrite
        return self.classifier.features(text if rewrite is None else rewrite(text), answer)

    def __call__(
        self, text: tf.Tensor, answer: tf.Tensor | None = None
    ) -> tuple[Verdict, tf.Tensor]:
        """The verdicts, and whether each text was truncated."""
        batch = self.features(text, answer)
        outputs = with_words(self.classifier.network, batch)
        signs = self.classifier.scope(outputs)
        return self.confidence.judge(outputs["logits"], signs, batch["known"]), batch["truncated"]

    def held_verdicts(self) -> Verdict:
        """On the classifier's held-out rows, as arrays."""
        logits, signs = (tf.constant(self.classifier.held[name]) for name in ("logits", "signs"))
        return Verdict._make(map(np.asarray, self.confidence.judge(logits, signs, True)))

    @property
    def parts(self) -> list[tf.Module | None]:
        own = self.classifier
        return [own.features, own.scope, self.confidence, own.rewrite]
