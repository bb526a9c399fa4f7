"""Normalise text and cut it into Han characters, words and symbols."""

from functools import cache

import tensorflow as tf

from tfshorttext.text.characters import (
    SPACE,
    TABLE_SIZE,
    WORD_PART,
    Folding,
    Symbols,
    fold_table,
    kind_table,
)
from tfshorttext.text.tokens import Tokens, pad

# Bytes past this many a token are never read, so a huge string costs no more than a long one.
BYTES_PER_TOKEN = 32


class Tokenizer(tf.Module):
    """A token is one Han character, one run of letters and digits, or one symbol.

    Control characters and invalid UTF-8 vanish. Tokens past `max_length` are cut and flagged.
    """

    def __init__(
        self, max_length: int = 128, folding: Folding | None = None, symbols: Symbols = "alone"
    ) -> None:
        super().__init__()
        self.max_length, self.folding, self.symbols = max_length, folding or Folding(), symbols
        self.bounds, self.folded = _stored_folding(self.folding)
        self.kinds = _stored_kinds(symbols)

    def __call__(self, texts: tf.Tensor) -> Tokens:
        max_bytes = self.max_length * BYTES_PER_TOKEN
        source_splits, source = tf.raw_ops.UnicodeDecode(
            input=tf.strings.substr(texts, 0, max_bytes), input_encoding="UTF-8", Tsplits=tf.int32
        )
        codes, origins, fold_splits = self._fold(source)
        char_splits = tf.gather(fold_splits, source_splits)
        firsts, lasts, values = self._cut(codes, char_splits)

        splits = tf.searchsorted(firsts, char_splits)
        rows = _rows(splits, tf.size(firsts))
        row_starts, row_ends = tf.gather(source_splits, rows), tf.gather(source_splits, rows + 1)
        # A token ends where the next character that survived begins, so it keeps its accents.
        following = tf.gather(tf.concat([origins, [tf.size(source)]], 0), lasts + 1)
        ends = tf.maximum(tf.minimum(following, row_ends), tf.gather(origins, lasts) + 1)
        columns = values, tf.gather(origins, firsts) - row_starts, ends - row_starts

        counts = splits[1:] - splits[:-1]
        width = tf.clip_by_value(tf.reduce_max(counts), 1, self.max_length)
        truncated = (counts > self.max_length) | (tf.strings.length(texts) > max_bytes)
        ragged = (tf.RaggedTensor.from_row_splits(c, splits, validate=False) for c in columns)
        return Tokens._make([*(pad(column, width) for column in ragged), truncated])

    def _fold(self, source: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
        """The folded code points, the source index of each, and each source's range of them."""
        index = tf.minimum(source, TABLE_SIZE)
        splits, positions = tf.raw_ops.RaggedRange(
            starts=tf.gather(self.bounds, index),
            limits=tf.gather(self.bounds, index + 1),
            deltas=1,
            Tsplits=tf.int32,
        )
        origins = _rows(splits, tf.size(positions))
        codes = tf.gather(self.folded, positions)
        return tf.where(codes == TABLE_SIZE, tf.gather(source, origins), codes), origins, splits

    def _cut(self, codes: tf.Tensor, splits: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
        """Each token's first and last index into `codes`, and its text."""
        kinds = tf.cast(tf.gather(self.kinds, tf.minimum(codes, TABLE_SIZE)), tf.int32)
        in_word = tf.pad(kinds == WORD_PART, [[1, 1]])
        row_edges = tf.math.bincount(splits, minlength=tf.size(codes) + 1) > 0
        joined = in_word[:-1] & in_word[1:] & ~row_edges
        visible = kinds != SPACE
        firsts = _positions(visible & ~joined[:-1])
        lasts = _positions(visible & ~joined[1:])
        values = tf.raw_ops.UnicodeEncode(
            input_values=tf.gather(codes, _positions(visible)),
            input_splits=tf.pad(tf.cumsum(lasts - firsts + 1), [[1, 0]]),
            output_encoding="UTF-8",
        )
        return firsts, lasts, values


# As shared variables, the tables are stored once however many tokenizers and signatures use them.
@cache
def _stored_folding(folding: Folding) -> list[tf.Variable]:
    return [tf.Variable(table, trainable=False) for table in fold_table(folding)]


@cache
def _stored_kinds(symbols: Symbols) -> tf.Variable:
    return tf.Variable(kind_table(symbols), trainable=False)


def _positions(flags: tf.Tensor) -> tf.Tensor:
    return tf.cast(tf.reshape(tf.where(flags), [-1]), tf.int32)


def _rows(splits: tf.Tensor, count: tf.Tensor) -> tf.Tensor:
    """The row that each of `count` flat values belongs to."""
    return tf.cumsum(tf.math.bincount(splits[1:], minlength=count + 1))[:-1]
