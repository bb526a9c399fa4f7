"""Trained taggers with their features: from raw text and its intent to slots."""

from collections.abc import Callable

import keras
import tensorflow as tf

from tfshorttext.layers.lattice import Lattice
from tfshorttext.models.tagger_parts import lattice_reader
from tfshorttext.tasks.slots.added_words import AddedWords
from tfshorttext.tasks.slots.best_path import best_path
from tfshorttext.tasks.slots.canonical import Canonicals
from tfshorttext.tasks.slots.cascade import Routing
from tfshorttext.tasks.slots.decoding import constrained, decode_slots
from tfshorttext.tasks.slots.features import Features
from tfshorttext.tasks.slots.values import SlotValues
from tfshorttext.text.tokens import Tokens
from tfshorttext.training.table import Batch


class Tagger:
    """With `first`, a cascade: that network reads every text, and the main one those in doubt."""

    def __init__(
        self,
        features: Features,
        values: SlotValues,
        network: keras.Model,
        first: tuple[keras.Model, Routing] | None = None,
    ) -> None:
        self.features, self.canonicals = features, Canonicals(values)
        self.slots, self.roles = zip(*values.kinds, strict=True)
        self.added_words, self.main = AddedWords(values), lattice_reader(network)
        self.first = (lattice_reader(first[0]), first[1]) if first else None

    def __call__(self, text: tf.Tensor, intent: tf.Tensor) -> Batch:
        tokens, breaks = self.features.read(text)
        batch = self.features.of_tokens(text, tokens) | {"intent": self.features.intents(intent)}
        batch["breaks"] = breaks

        def consult(rows: tf.Tensor) -> tuple[Lattice, tf.Tensor]:
            own = tf.nest.map_structure(
                lambda column: tf.gather(column, rows), (text, tokens, batch)
            )
            return self._read(*own)

        if self.first is None:
            lattice, truncated = self._read(text, tokens, batch)
            tags, marginals = best_path(lattice)
        else:
            quick, routing = self._lattice(self.first[0], tokens, batch), self.first[1]
            tags, marginals, truncated = routing(quick, tokens.truncated, consult)
        found = decode_slots(tags, marginals, text, tokens, self.slots, self.roles)
        return found | {"slot_canonicals": self.canonicals(tokens, found), "truncated": truncated}

    def _read(self, text: tf.Tensor, tokens: Tokens, batch: Batch) -> tuple[Lattice, tf.Tensor]:
        batch = batch | self.features.of_pieces(text, tokens)
        return self._lattice(self.main, tokens, batch), batch["truncated"]

    def _lattice(self, read: Callable[[Batch], Lattice], tokens: Tokens, batch: Batch) -> Lattice:
        lattice = read(batch)
        scores = lattice.scores
        if "added_marks" in batch:
            scores = self.added_words(scores, batch["added_marks"])
        return lattice._replace(scores=constrained(scores, tokens, batch["breaks"]))
