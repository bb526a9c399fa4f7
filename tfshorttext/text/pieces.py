"""Word pieces for a pretrained encoder, with the ids that its own tokenizer gives."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import tensorflow as tf
import tensorflow_text

from tfshorttext.text.characters import Folding
from tfshorttext.text.tokenizer import BYTES_PER_TOKEN, Tokenizer
from tfshorttext.text.tokens import Tokens, compact, pad


class Pieces(NamedTuple):
    """`ids` is `[CLS] text [SEP]`, padded with 0. `firsts` is where each token's pieces begin."""

    ids: tf.Tensor
    firsts: tf.Tensor
    truncated: tf.Tensor


class WordPieces(tf.Module):
    """Reads a BERT `vocab.txt` or a SentencePiece model. A text has at most `max_length` pieces."""

    def __init__(self, vocabulary_file: Path, max_length: int = 128) -> None:
        super().__init__()
        self.max_length = max_length
        # XLM-R's vocabulary, which the multilingual sentence encoders use.
        self.multilingual = vocabulary_file.name.endswith(".bpe.model")
        self.tokenizer: Callable[[tf.Tensor], Tokens]
        if vocabulary_file.suffix == ".txt":
            pieces = vocabulary_file.read_text("utf-8").removesuffix("\n").split("\n")
            self.splitter = tensorflow_text.FastWordpieceTokenizer(
                pieces, token_out_type=tf.int32, no_pretokenization=True
            )
            self.first, self.separator = pieces.index("[CLS]"), pieces.index("[SEP]")
            self.unknown = pieces.index("[UNK]")
            # bert-base-chinese claims to be cased, but has no capitals: `A股` would be unknown.
            fold = "A" not in pieces
            self.tokenizer = Tokenizer(max_length, Folding(fold, fold, False, False), "bert")
            return
        self.splitter = tensorflow_text.SentencepieceTokenizer(vocabulary_file.read_bytes())
        if self.multilingual:
            self.first, self.separator, self.unknown = 1, 2, 3
            self.tokenizer = partial(_whole_texts, max_bytes=max_length * BYTES_PER_TOKEN)
        else:
            markers = self.splitter.string_to_id(["[CLS]", "[SEP]", "<unk>"])
            self.first, self.separator, self.unknown = map(int, markers)
            self.tokenizer = Tokenizer(max_length, Folding(traditional=False), "joined")

    def __call__(self, texts: tf.Tensor, seconds: tf.Tensor | None = None) -> Pieces:
        """With `seconds`, ids are `[CLS] text [SEP] second [SEP]`; an empty second adds nothing."""
        pieces = self.split(self.tokenizer(texts))
        if seconds is None:
            return pieces
        second = self.split(self.tokenizer(seconds))
        present = second.ids[:, 1:2] != self.separator
        ids = tf.concat([pieces.ids, tf.where(present, second.ids[:, 1:], 0)], axis=1)
        return Pieces(compact(ids, ids != 0), pieces.firsts, pieces.truncated | second.truncated)

    def aligned(self, texts: tf.Tensor, tokens: Tokens) -> Pieces:
        """The pieces of `texts`, with `firsts` for the `tokens` that another tokenizer cut."""
        return self.split(tokens)

    def any_known(self, ids: tf.Tensor) -> tf.Tensor:
        """Whether each row has a piece that is not padding, a marker or unknown."""
        blanks = [0, self.first, self.separator, self.unknown]
        return tf.reduce_any(tf.reduce_all(ids[..., None] != blanks, axis=2), axis=1)

    def split(self, tokens: Tokens) -> Pieces:
        """Split tokens from any tokenizer. One whose pieces were cut off has `firsts` 0."""
        where = tf.where(tokens.mask)
        split = self.splitter.tokenize(tf.gather_nd(tokens.values, where))
        shape = tf.shape(tokens.values, tf.int64)
        counts = tf.scatter_nd(where, tf.cast(split.row_lengths(), tf.int32), shape)
        lengths = tf.reduce_sum(counts, axis=1)
        pieces = split.values
        if self.multilingual:
            pieces = tf.where(pieces == 0, self.unknown, pieces + 1)
        rows = tf.RaggedTensor.from_row_lengths(pieces, lengths, validate=False)
        body = pad(rows, tf.clip_by_value(tf.reduce_max(lengths), 1, self.max_length))
        body = tf.pad(body, [[0, 0], [0, 1]])
        at_end = tf.range(tf.shape(body)[1]) == tf.minimum(lengths, self.max_length)[:, None]
        body = tf.where(at_end, self.separator, body)
        ids = tf.pad(body, [[0, 0], [1, 0]], constant_values=self.first)
        firsts = tf.cumsum(counts, axis=1, exclusive=True) + 1
        firsts = tf.where(tokens.mask & (firsts <= self.max_length), firsts, 0)
        return Pieces(ids, firsts, tokens.truncated | (lengths > self.max_length))


def _whole_texts(texts: tf.Tensor, max_bytes: int) -> Tokens:
    """Each text as one token, for a vocabulary whose pieces span several Han characters."""
    values = tf.strings.substr(texts, 0, max_bytes)[:, None]
    ends = tf.strings.length(values)
    return Tokens(values, tf.zeros_like(ends), ends, tf.strings.length(texts) > max_bytes)
