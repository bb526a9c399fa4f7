"""Everything that a task needs to train one model."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import keras
import numpy as np

from tfshorttext.data.examples import Examples
from tfshorttext.data.read.wordlists import read_words
from tfshorttext.models.encoder import DEFAULT_ENCODERS, SENTENCE_ENCODERS, Encoder
from tfshorttext.models.registry import Entry, find_model
from tfshorttext.tasks.settings import Settings, resolve
from tfshorttext.text.characters import is_han
from tfshorttext.text.pieces import WordPieces
from tfshorttext.text.preprocessor import Preprocessor
from tfshorttext.training.trainer import Trainer

log = logging.getLogger("tfshorttext")


@dataclass(frozen=True)
class Job:
    entry: Entry
    settings: Settings
    train: Examples
    dev: Examples
    trainer: Trainer
    # A teacher's probabilities for the training rows: [rows] for pairs, and [rows, labels] in
    # sorted label order for classification.
    soft_targets: np.ndarray | None = None

    @classmethod
    def create(
        cls, entry: Entry, settings: Settings, train: Examples, dev: Examples, folder: Path
    ) -> "Job":
        encoder = replace(settings.encoder, encoder=_encoder_name(settings.encoder.encoder, train))
        trainer = Trainer(settings.training, folder, large=bool(encoder.encoder))
        return cls(entry, replace(settings, encoder=encoder), train, dev, trainer)

    def helper(
        self, model: str, train: Examples, dev: Examples, overrides: Mapping[str, Any] | None = None
    ) -> "Job":
        """A job for a second model of the same run, such as a slot model's intent classifier."""
        entry = find_model(model, train.task)
        shared = {"seed": self.settings.training.seed, **(overrides or {})}
        job = Job.create(entry, resolve(entry, "default", shared), train, dev, self.trainer.folder)
        return replace(job, trainer=replace(job.trainer, history=self.trainer.history))

    @cached_property
    def texts(self) -> list[str]:
        """The distinct texts of the training rows, pairs' second sentences among them."""
        return list(
            dict.fromkeys(t for row in self.train.rows for t in (row.text, row.text_b) if t)
        )

    @cached_property
    def encoder(self) -> Encoder | None:
        if not self.settings.encoder.encoder:
            return None
        log.info(f"Loading the encoder {self.settings.encoder.encoder}.")
        return Encoder(self.settings.encoder)

    def word_pieces(self) -> WordPieces:
        assert self.encoder is not None
        return self.encoder.word_pieces(self.settings.text)

    def preprocessor(self, segment: bool = False) -> Preprocessor:
        text = self.settings.text
        entries = read_words(text.user_dictionary) if text.user_dictionary else []
        return Preprocessor(text, self.texts, entries, segment)

    def build(self, sizes: Any) -> keras.Model:
        return self.trainer.build(lambda: self.entry.module.build(self.settings.model, sizes))


def _encoder_name(setting: str, train: Examples) -> str:
    if setting != "auto":
        return "" if setting == "none" else setting
    sample = train.rows[:: max(len(train) // 1000, 1)]
    # The Chinese encoder reads some English, but the English one reads almost no Chinese.
    chinese = sum(any(map(is_han, row.text[:200])) for row in sample) > len(sample) / 10
    defaults = SENTENCE_ENCODERS if train.task == "faq" else DEFAULT_ENCODERS
    return defaults["zh" if chinese else "en"]
