"""The steps around the network, which are the same in the three classification notebooks."""

from typing import Any

import keras
import numpy as np
import support
import tensorflow as tf

import tfshorttext
from tfshorttext.data.examples import Splits
from tfshorttext.models.encoder import Encoder, EncoderSettings
from tfshorttext.text.pieces import WordPieces
from tfshorttext.text.preprocessor import Preprocessor, TextSettings
from tfshorttext.text.vocabulary import Vocabulary

_LONGEST = 32


class Reader(tf.Module):
    """Raw text to ids, and ids to vectors: a frozen encoder's, or else a new embedding's."""

    def __init__(self, splits: Splits, encoder: str | None = None) -> None:
        super().__init__()
        self.labels = np.unique([row.label or "" for row in splits.train.rows])
        self.preprocessor = Preprocessor(TextSettings(max_length=_LONGEST))
        texts = [row.text for row in splits.train.rows]
        self.vocabulary = Vocabulary.count(self.preprocessor.cut(texts))
        self.encoder = Encoder(EncoderSettings(encoder, freeze_encoder=True)) if encoder else None
        self.pieces = self.encoder and WordPieces(self.encoder.vocabulary_file, _LONGEST)

    def __call__(self, texts: Any) -> tf.Tensor:
        tokens = self.preprocessor(tf.convert_to_tensor(texts))
        return self.pieces.split(tokens).ids if self.pieces else self.vocabulary(tokens.values)

    def vectors(self, ids: keras.KerasTensor) -> keras.KerasTensor:
        if self.encoder:
            return self.encoder(ids)
        return keras.layers.Embedding(self.vocabulary.size, 64, mask_zero=True)(ids)

    def shade(self, texts: list[str], weights: Any) -> Any:
        """Show a weight for each id on the tokens of `texts`."""
        weights = np.asarray(weights)
        if self.pieces:
            firsts = self.pieces.split(self.preprocessor(tf.constant(texts))).firsts
            weights = np.take_along_axis(weights, firsts.numpy(), axis=1)
        return support.shade(*zip(self.preprocessor.cut(texts), weights, strict=True))


def fit(network: keras.Model, reader: Reader, splits: Splits, epochs: int) -> None:
    rows = splits.train.rows
    gold = np.searchsorted(reader.labels, [row.label or "" for row in rows])
    rate = 1e-3 if reader.encoder else 5e-3
    network.compile(keras.optimizers.Adam(rate), "sparse_categorical_crossentropy")
    history = network.fit(reader([row.text for row in rows]), gold, epochs=epochs, verbose=0)
    print("Loss by epoch:", *(f"{loss:.2f}" for loss in history.history["loss"]))


def export(name: str, network: keras.Model, reader: Reader, splits: Splits) -> tfshorttext.Model:
    def answer(text: tf.Tensor) -> dict[str, tf.Tensor]:
        scores = network(reader(text))
        label = tf.gather(reader.labels, tf.argmax(scores, axis=1))
        return {"label": label, "confidence": tf.reduce_max(scores, axis=1)}

    return support.export(
        name, answer, {"network": network}, [reader], splits, reader.labels.tolist()
    )
