"""A pretrained encoder, as the first part of a model."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import BadZipFile

import keras
import tensorflow as tf
from keras import ops

from tfshorttext.encoders import sentences
from tfshorttext.encoders.checkpoint import open_checkpoint
from tfshorttext.encoders.marks import mark_last_frozen
from tfshorttext.encoders.network import embed, transform
from tfshorttext.encoders.settings import EncoderSettings as EncoderSettings
from tfshorttext.errors import UserError
from tfshorttext.layers import ApplyMask, MaskedMaxPooling, MaskedMeanPooling
from tfshorttext.layers.transformer_stack import Pooling
from tfshorttext.text.pieces import WordPieces
from tfshorttext.text.settings import PieceSettings
from tfshorttext.text.subwords.files import read_piece_file

DEFAULT_ENCODERS = {"zh": "google-bert/bert-base-chinese", "en": "google-bert/bert-base-uncased"}
SENTENCE_ENCODERS = {
    "zh": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "en": "sentence-transformers/all-MiniLM-L6-v2",
}

# What every model that fine-tunes an encoder trains with, unless its recipe says otherwise.
FINE_TUNING: dict[str, Any] = {
    "encoder": "auto",
    "epochs": 2,
    "min_steps": 150,
    "batch_size": 32,
    "learning_rate": 1e-3,
    "encoder_learning_rate": 1e-4,
    "frozen_share": 0.45,
}


class Encoder:
    """Call it on ids, with 0 as padding, to get masked token vectors. Weights load at the call."""

    def __init__(self, settings: EncoderSettings) -> None:
        self.settings = settings
        with self._reading():
            checkpoint = open_checkpoint(settings.encoder)
            self.family, self.folder = checkpoint.family, checkpoint.folder
            self.vocabulary_file = checkpoint.vocabulary_file
            self.vocabulary = read_piece_file(self.vocabulary_file)
            self.depth, self.positions = len(self.family.blocks()), len(self.family.positions())
            # What a sentence encoder expects before a question, such as "query: ". Often empty.
            self.query_prompt = sentences.query_prompt(self.folder, settings.encoder)
        if settings.encoder_layers > self.depth:
            raise UserError(
                f"encoder_layers is too high: {settings.encoder} has {self.depth} layers."
            )

    def word_pieces(self, settings: PieceSettings, prompt: str = "") -> WordPieces:
        """For `sentence_vector`, give `query_prompt` as the `prompt` that begins each text."""
        # Room for two texts and their three markers.
        longest = (self.positions - 3) // 2
        if settings.max_length > longest:
            raise UserError(f"max_length must be at most {longest} with this encoder.")
        with self._reading():
            return WordPieces(self.vocabulary_file, settings.max_length, settings, prompt)

    def __call__(
        self, ids: keras.KerasTensor, separator: int | None = None, pooling: Pooling = None
    ) -> keras.KerasTensor:
        """With the id of `[SEP]` as `separator`, what follows the first one is a second segment.

        With `pooling`, there is one vector a text, as from `TransformerStack`.
        """
        settings, family = self.settings, self.family
        blocks = family.blocks()[: settings.encoder_layers or None]
        frozen = max(settings.frozen_layers, int(settings.frozen_share * len(blocks)))
        frozen = len(blocks) if settings.freeze_encoder else min(frozen, len(blocks) - 1)
        with self._reading():
            vectors = embed(family, self.vocabulary, ids, separator, trainable=not frozen)
            if frozen:
                boundary = keras.layers.Identity()
                mark_last_frozen(boundary)
                vectors = boundary(transform(family, blocks[:frozen], vectors, ids, False))
            if blocks[frozen:]:
                return transform(family, blocks[frozen:], vectors, ids, True, pooling)
        vectors = ApplyMask()([vectors, ops.not_equal(ids, 0)])
        return pool(vectors, pooling) if pooling else vectors

    def sentence_vector(self, ids: keras.KerasTensor) -> keras.KerasTensor:
        """A float32 vector of length 1 for each text, pooled as the checkpoint was trained."""
        with self._reading():
            pooling = sentences.sentence_pooling(self.folder)
        if pooling == "first":
            vector = self(ids, pooling="first")
        else:
            # The stack's early mean would not be the vector that the checkpoint was trained for.
            vector = (MaskedMaxPooling if pooling == "max" else MaskedMeanPooling)()(self(ids))
        with self._reading():
            vector = sentences.project(self.folder, vector, not self.settings.freeze_encoder)
        return keras.layers.UnitNormalization(dtype="float32")(vector)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """Turn a fault in the checkpoint's files into a message."""
        try:
            yield
        except (
            UserError,
            OSError,
            ValueError,
            KeyError,
            BadZipFile,
            tf.errors.InternalError,
        ) as error:
            raise UserError(
                f"The encoder {self.settings.encoder} could not be loaded: {_cause(error)}.\n"
                "Give --encoder a folder with config.json, model.safetensors and vocab.txt, or "
                f"another name such as {' or '.join(DEFAULT_ENCODERS.values())}; or choose the "
                "model `fast`, which needs no download."
            ) from error


def pool(vectors: keras.KerasTensor, pooling: Pooling) -> keras.KerasTensor:
    return vectors[:, 0] if pooling == "first" else MaskedMeanPooling()(vectors)


def _cause(error: Exception) -> str:
    if isinstance(error, UserError):
        return str(error).removesuffix(".")
    if isinstance(error, KeyError):
        return f"its configuration has no {error}"
    return f"one of its files is missing or damaged ({str(error).strip().splitlines()[0]})"
