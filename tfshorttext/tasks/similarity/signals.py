"""Train a pair model's networks, and gather all that they and the words say about a pair."""

import logging
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Example
from tfshorttext.export.saving import traced
from tfshorttext.tasks.cascading import LEAST_HELD_OUT, wants_cascade
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.planning import plan_helper
from tfshorttext.tasks.similarity.decision import Columns, Labelled
from tfshorttext.tasks.similarity.features import PairFeatures
from tfshorttext.tasks.similarity.network import fit_network, matching, pair_table
from tfshorttext.tasks.similarity.sentences import SentenceLikeness, sentence_encoder_name
from tfshorttext.tasks.similarity.words import WordEvidence, conclusions
from tfshorttext.training.inference import call
from tfshorttext.training.table import Batch

log = logging.getLogger("tfshorttext")

# Marks a column as it was before the encoders had their say.
_QUICK = "quick_"
_CHUNK = 64
_OF_THE_TOKENS = ("unit", "min_count", "max_vocabulary", "drop_stop_words", "correct_typos")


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
        self.has_encoder = job.encoder is not None and settings.fusion != "lexical"
        self.front_ends = [PairFeatures(job)]
        if partner is not None and self.has_encoder:
            self.front_ends.append(PairFeatures(partner))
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
                fitted = fit_network(partner, self.front_ends[-1], dev, "partner")
                self.networks["partner"] = fitted.network
            self.networks["network"] = fit_network(job, self.front_ends[0], dev, "matcher").network
        self.words = None
        if settings.word_evidence and settings.fusion != "lexical":
            self.words = WordEvidence(job, self.likeness is not None)
            self.parts.append(self.words)
        self._traced = traced(self.__call__)

    def features(self, text_a: tf.Tensor, text_b: tf.Tensor) -> Batch:
        batch = self.front_ends[0](text_a, text_b)
        if len(self.front_ends) == 1:
            return batch
        partners = self.front_ends[1](text_a, text_b)
        return partners | batch | {"partner_reads": partners["readable"]}

    def __call__(self, text_a: tf.Tensor, text_b: tf.Tensor) -> Batch:
        quick = self.quick(text_a, text_b)
        if not self.has_encoder:
            return quick
        found = self.refined(quick, text_a, text_b)
        return found | {_QUICK + name: own for name, own in quick.items() if name != "ids"}

    def quick(self, text_a: tf.Tensor, text_b: tf.Tensor) -> Batch:
        """All that is known without an encoder, and the inputs that `refined` gives to one."""
        batch = self.features(text_a, text_b)
        lexical, none = batch["lexical"], batch["lexical"][:, :0]
        readable = batch.get("partner_reads", batch["readable"])
        found = {name: batch[name] for name in ("identical", "unjudged", "truncated")}
        found |= {"readable": readable, "overlap": lexical[:, 2], "svm": lexical, "clues": none}
        logits = [batch.get("ngram_logits", none)]
        if "partner" in self.networks:
            logits.append(call(self.networks["partner"], batch)["logits"])
        found["logits"] = tf.where(readable[:, None], tf.concat(logits, axis=1), 0.0)
        if self.words is not None:
            words = self.words(text_a, text_b)
            found |= words | conclusions(words, None)
        if self.has_encoder:
            return found | {"ids": batch["ids"], "encoder_reads": batch["readable"]}
        return self._with_network(found, batch) if "network" in self.networks else found

    def refined(self, quick: Batch, text_a: tf.Tensor, text_b: tf.Tensor) -> Batch:
        """What `quick` gave for these pairs, with the opinions of the encoders."""
        found = quick | {"readable": quick["encoder_reads"]}
        if self.likeness is not None:
            found |= conclusions(quick, self.likeness(text_a, text_b))
        # These rows may be a few short ones from a batch that was padded for a long one.
        ids = found.pop("ids")
        width = tf.reduce_max(tf.math.count_nonzero(ids, axis=1))
        return self._with_network(found, {"ids": ids[:, :width]})

    def _with_network(self, found: Batch, inputs: Batch) -> Batch:
        outputs = call(self.networks["network"], inputs)
        added = {"svm": outputs["features"], "logits": outputs["logits"]}
        if self.words is not None and "vector_a" in outputs:
            a, b = (tf.math.l2_normalize(outputs[f"vector_{side}"], axis=1) for side in "ab")
            added["clues"] = tf.reduce_sum(a * b, axis=1, keepdims=True) - 0.5
        return found | {name: tf.concat([found[name], own], axis=1) for name, own in added.items()}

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


def first_stage(columns: Columns) -> dict[str, Any]:
    """Of the columns that `Signals` gives for a model with an encoder, those of `quick`."""
    return {key.removeprefix(_QUICK): own for key, own in columns.items() if key.startswith(_QUICK)}


def _partner(job: Job) -> Job | None:
    name = job.settings.flat().get("partner", "none")
    # With few dev rows, a weak partner cannot be told from a good one.
    if name == "none" or (len(job.dev) < LEAST_HELD_OUT and not wants_cascade(job)):
        return None
    own: dict[str, Any] = {"ngram_vectors": 0}
    if job.encoder is None:
        # It reads the main network's tokens.
        own |= {key: getattr(job.settings.text, key) for key in _OF_THE_TOKENS}
    return plan_helper(job, "partner", name, job.train, job.dev, own)
