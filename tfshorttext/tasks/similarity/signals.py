"""Train a pair model's networks, and gather all that they and the words say about a pair."""

import logging

import keras
import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Example
from tfshorttext.export.saving import traced
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.planning import plan_helper
from tfshorttext.tasks.similarity.decision import Labelled
from tfshorttext.tasks.similarity.features import PairFeatures
from tfshorttext.tasks.similarity.network import fit_network, matching, pair_table
from tfshorttext.tasks.similarity.sentences import SentenceLikeness, sentence_encoder_name
from tfshorttext.tasks.similarity.words import WordEvidence
from tfshorttext.training.inference import call
from tfshorttext.training.table import Batch

log = logging.getLogger("tfshorttext")

# With fewer dev rows, a weak partner cannot be told from a good one.
_ROWS_FOR_A_PARTNER = 200
_CHUNK = 64


class Signals:
    """Gives the `logits` of the networks, the `svm`'s inputs and what `WordEvidence` finds.

    `identical`, `unjudged`, `readable` and `truncated` are from `PairFeatures`, and `overlap` is
    the share of words that both texts have.
    """

    def __init__(self, job: Job) -> None:
        settings, partner = job.settings.task, _partner(job)
        # Before any training, so that a download that fails costs nothing.
        name = sentence_encoder_name(job)
        self.likeness = SentenceLikeness(job, name) if name else None
        self.front_ends = [PairFeatures(own) for own in (job, partner) if own]
        self.networks: dict[str, keras.Model] = {}
        self.parts: list[tf.Module] = [*self.front_ends]
        if self.likeness is not None:
            self.networks["sentences"] = self.likeness.network
            self.parts.append(self.likeness.pieces)
            job.helpers["sentences"] = {"model": name, "settings": {}}
        if settings.fusion != "lexical":
            dev = pair_table(self.features, job.dev.rows)
            # The two read a text differently, so they err apart.
            if partner is not None:
                log.info(f"Training the partner, {partner.settings.spec.name}.")
                fitted = fit_network(partner, self.front_ends[1], dev, "partner")
                self.networks["partner"] = fitted.network
            self.networks["network"] = fit_network(job, self.front_ends[0], dev, "matcher").network
        self.words = None
        if settings.word_evidence and settings.fusion != "lexical":
            self.words = WordEvidence(job)
            self.parts.append(self.words)
        self._traced = traced(self.__call__)

    def features(self, text_a: tf.Tensor, text_b: tf.Tensor) -> Batch:
        batch = self.front_ends[0](text_a, text_b)
        if len(self.front_ends) == 1:
            return batch
        partners = self.front_ends[1](text_a, text_b)
        return partners | batch | {"partner_reads": partners["readable"]}

    def __call__(self, text_a: tf.Tensor, text_b: tf.Tensor) -> Batch:
        batch = self.features(text_a, text_b)
        lexical, none = batch["lexical"], batch["lexical"][:, :0]
        found = {name: batch[name] for name in ("identical", "unjudged", "readable", "truncated")}
        found |= {"overlap": lexical[:, 2], "svm": lexical, "logits": none, "clues": none}
        if "network" not in self.networks:
            return found
        outputs = call(self.networks["network"], batch)
        found |= {"svm": tf.concat([lexical, outputs["features"]], 1), "logits": outputs["logits"]}
        if "partner" in self.networks:
            logits = call(self.networks["partner"], batch)["logits"]
            logits *= tf.cast(batch["partner_reads"], tf.float32)[:, None]
            found["logits"] = tf.concat([logits, found["logits"]], axis=1)
        if self.words is None:
            return found
        likeness = None if self.likeness is None else self.likeness(text_a, text_b)
        found |= self.words(text_a, text_b, likeness)
        if "vector_a" in outputs:
            a, b = (tf.math.l2_normalize(outputs[f"vector_{side}"], axis=1) for side in "ab")
            cosine = tf.reduce_sum(a * b, axis=1, keepdims=True)
            found["clues"] = tf.concat([found["clues"], cosine - 0.5], axis=1)
        return found

    def of(self, rows: list[Example]) -> Labelled:
        # Sorting by length keeps the padding small.
        order = np.argsort([max(len(row.text), len(row.text_b or "")) for row in rows])
        chunks = []
        for start in range(0, len(rows), _CHUNK):
            chunk = [rows[at] for at in order[start : start + _CHUNK]]
            texts = [row.text for row in chunk], [row.text_b or "" for row in chunk]
            chunks.append(self._traced(*map(tf.constant, texts)))
        back = np.argsort(order)
        columns = {name: np.concatenate([c[name] for c in chunks])[back] for name in chunks[0]}
        return Labelled(columns, matching(rows))


def _partner(job: Job) -> Job | None:
    name = job.settings.task.partner
    if name == "none" or job.encoder is None or len(job.dev) < _ROWS_FOR_A_PARTNER:
        return None
    return plan_helper(job, "partner", name, job.train, job.dev, {})
