"""The steps around the network, which are the same in the three classification notebooks."""

from typing import Any

import keras
import learning
import numpy as np
import pictures
import tensorflow as tf

from tfshorttext.data.examples import Splits
from tfshorttext.models.encoder import Encoder, EncoderSettings
from tfshorttext.text.preprocessor import Preprocessor, TextSettings
from tfshorttext.text.vocabulary import Vocabulary
from tfshorttext.training.devices import choose_precision
from tfshorttext.training.frozen import SplitNetwork
from tfshorttext.training.table import Table

_TEXT = TextSettings(max_length=40)


class Reader:
    """Raw text to token vectors: a frozen encoder's, computed once, or else a new embedding's."""

    def __init__(self, splits: Splits, encoder: str | None = None) -> None:
        self.labels = np.unique([row.label for row in splits.train.rows])
        self.preprocessor = Preprocessor(_TEXT)
        texts = [row.text for row in splits.train.rows]
        self.vocabulary = Vocabulary.count(self.preprocessor.cut(texts), min_count=2)
        self.pieces = self.frozen = None
        if encoder:
            self._load(Encoder(EncoderSettings(encoder, freeze_encoder=True)))
        self.train, self.dev, self.test = (
            self._table([row.text for row in part.rows]).with_columns(
                target=np.searchsorted(self.labels, [row.label for row in part.rows])
            )
            for part in vars(splits).values()
        )

    def _load(self, encoder: Encoder) -> None:
        keras.config.set_dtype_policy(choose_precision("auto", large=True))
        ids = keras.Input((None,), dtype="int32", name="ids")
        self.frozen = SplitNetwork(keras.Model({"ids": ids}, {"vectors": encoder(ids)}))
        keras.config.set_dtype_policy("float32")
        self.pieces = encoder.word_pieces(_TEXT)

    def ids(self, texts: Any) -> tf.Tensor:
        tokens = self.preprocessor(tf.convert_to_tensor(texts))
        return self.pieces.split(tokens).ids if self.pieces else self.vocabulary(tokens.values)

    def _table(self, texts: list[str]) -> Table:
        table = Table.of(lambda text: {"ids": self.ids(text)}, texts)
        return self.frozen.cache(table) if self.frozen else table

    def start(self) -> tuple[keras.KerasTensor, keras.KerasTensor]:
        """A new network's input and its token vectors. Every network starts from the same seed."""
        keras.utils.set_random_seed(0)
        if self.frozen:
            ((name, cached),) = self.frozen.lower.output.items()
            source = keras.Input(cached.shape[1:], dtype=cached.dtype, name=name)
            return source, keras.layers.Masking()(source)
        ids = keras.Input((None,), dtype="int32", name="ids")
        return ids, keras.layers.Embedding(self.vocabulary.size, 128, mask_zero=True)(ids)

    def look(self, source: keras.KerasTensor, inner: Any, texts: list[str]) -> Any:
        """The values that tensors inside a network take for some texts."""
        batch = self._table(texts).take(tf.range(len(texts)))
        return keras.tree.map_structure(np.array, keras.Model(source, inner)(batch[source.name]))

    def shade(self, texts: list[str], weights: np.ndarray, title: str, names: Any = ()) -> None:
        """Draw a weight for each id on the tokens of `texts`. An encoder's markers are left out."""
        if self.pieces:
            firsts = self.pieces.split(self.preprocessor(tf.constant(texts))).firsts
            weights = np.take_along_axis(weights, firsts.numpy(), axis=1)
        pictures.shade(self.preprocessor.cut(texts), weights, title, names)

    def compare(
        self, networks: dict[str, keras.Model], epochs: int, batch_size: int, rate: float
    ) -> dict[str, list[float]]:
        """Train each network with Adam, draw the curves, and return the test accuracies."""
        histories, scores = {}, {}
        for name, network in networks.items():
            optimizer = keras.optimizers.Adam(rate)
            network.compile(optimizer, "sparse_categorical_crossentropy", metrics=["accuracy"])
            histories[name] = learning.fit(network, self.train, self.dev, epochs, batch_size)
            scores[f"This notebook: {name}"] = [learning.accuracy(network, self.test)]
        pictures.curves(histories)
        return scores


def examples(splits: Splits, count: int = 5) -> tuple[list[str], list[str]]:
    """A test text of middling length from each of the first labels, and those labels."""
    rows = sorted(splits.test.rows, key=lambda row: len(row.text), reverse=True)
    by_label = {row.label: row.text for row in rows[len(rows) // 2 :][::-1]}
    labels = sorted(by_label)[:count]
    return [by_label[label] for label in labels], labels
