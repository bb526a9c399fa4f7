"""How alike a pretrained sentence encoder finds two texts. Nothing here is trained."""

import logging
from dataclasses import replace

import numpy as np
import tensorflow as tf

from tfshorttext.data.everyday import everyday_messages
from tfshorttext.encoders.settings import EncoderSettings
from tfshorttext.models import embedder
from tfshorttext.models.encoder import DEFAULT_ENCODERS, SENTENCE_ENCODERS, Encoder
from tfshorttext.models.parts import ClassifierSizes
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.planning import language_of
from tfshorttext.training.inference import call

log = logging.getLogger("tfshorttext")

_MOST_UNRELATED = 0.9


def sentence_encoder_name(job: Job) -> str:
    """`auto` downloads nothing for a user who has named an encoder of their own."""
    name = job.settings.task.sentence_encoder
    if name == "none" or job.encoder is None or not job.settings.task.word_evidence:
        return ""
    if name != "auto":
        return name
    standard = job.settings.encoder.encoder in DEFAULT_ENCODERS.values()
    return SENTENCE_ENCODERS[language_of(job.train)] if standard else ""


class SentenceLikeness:
    """The cosine, scaled so that the closest 1% of unrelated messages begin at 0 in any encoder."""

    def __init__(self, job: Job, name: str) -> None:
        log.info(f"Loading the sentence encoder {name}.")
        encoder = Encoder(EncoderSettings(name, freeze_encoder=True))
        text = job.settings.text
        text = replace(text, max_length=min(text.max_length, (encoder.positions - 3) // 2))
        self.pieces = encoder.word_pieces(text, encoder.query_prompt)
        sizes = ClassifierSizes(2, encoder=encoder)
        built = job.trainer.build(lambda: embedder.build(embedder.Settings(), sizes))
        self.network = job.trainer.unfitted(built)
        vectors = self._vectors(tf.constant(everyday_messages(language_of(job.train)))).numpy()
        cosines = (vectors @ vectors.T)[np.triu_indices(len(vectors), 1)]
        self.unrelated = min(float(np.quantile(cosines, 0.99)), _MOST_UNRELATED)

    def __call__(self, text_a: tf.Tensor, text_b: tf.Tensor) -> tf.Tensor:
        a, b = tf.split(self._vectors(tf.concat([text_a, text_b], axis=0)), 2)
        return (tf.reduce_sum(a * b, axis=1) - self.unrelated) / (1 - self.unrelated)

    def _vectors(self, texts: tf.Tensor) -> tf.Tensor:
        return call(self.network, {"ids": self.pieces(texts).ids})["vector"]
