"""The three ways in which encoders split a word into pieces."""

import tensorflow as tf
import tensorflow_text

from tfshorttext.text.characters import Symbols
from tfshorttext.text.subwords.files import PieceFile
from tfshorttext.text.subwords.sentencepiece_model import without_normaliser

# GPT-2's rule for where no merge may cross, for text with single spaces.
_CHUNK = r"'s|'t|'re|'ve|'m|'ll|'d| ?\pL+| ?\pN+| ?[^ \pL\pN]+"
# Byte-pair vocabularies spell each byte as one visible character.
_VISIBLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_HIDDEN = [byte for byte in range(256) if byte not in _VISIBLE]
_SPELLING = [byte if byte in _VISIBLE else 256 + _HIDDEN.index(byte) for byte in range(256)]


class Splitter(tf.Module):
    """Its methods take words, and whether a space comes before each, and give a row a word."""

    # Where the vocabulary's own tokenizer ends a word.
    symbols: Symbols = "joined"

    def ids(self, words: tf.Tensor, spaced: tf.Tensor) -> tf.RaggedTensor:
        """The pieces' ids in the checkpoint."""
        raise NotImplementedError

    def sizes(self, words: tf.Tensor, spaced: tf.Tensor) -> tf.RaggedTensor:
        """How many of its word's bytes each piece stands for."""
        raise NotImplementedError


class _WordPiece(Splitter):
    symbols = "bert"

    def __init__(self, file: PieceFile) -> None:
        super().__init__()
        self.op = tensorflow_text.FastWordpieceTokenizer(
            file.content,
            token_out_type=tf.int32,
            unknown_token=file.content[file.markers.unknown],
            no_pretokenization=True,
        )

    def ids(self, words: tf.Tensor, spaced: tf.Tensor) -> tf.RaggedTensor:
        return self.op.tokenize(words)

    def sizes(self, words: tf.Tensor, spaced: tf.Tensor) -> tf.RaggedTensor:
        _, starts, ends = self.op.tokenize_with_offsets(words)
        return ends.with_values(tf.cast(ends.values - starts.values, tf.int32))


class _SentencePiece(Splitter):
    def __init__(self, file: PieceFile, fold_width: bool) -> None:
        super().__init__()
        # The model's own normaliser would fold the width whatever the setting.
        model = file.content if fold_width else without_normaliser(file.content)
        self.op = tensorflow_text.SentencepieceTokenizer(model)
        self.shifted, self.unknown = file.shifted, file.markers.unknown
        self.joins_quotes = file.joins_quotes

    def ids(self, words: tf.Tensor, spaced: tf.Tensor) -> tf.RaggedTensor:
        ids = self._tokenize(words)
        if not self.shifted:
            return ids
        return ids.with_values(tf.where(ids.values == 0, self.unknown, ids.values + 1))

    def sizes(self, words: tf.Tensor, spaced: tf.Tensor) -> tf.RaggedTensor:
        return self._measure(words, "▁", "BYTE")

    def _tokenize(self, words: tf.Tensor) -> tf.RaggedTensor:
        if self.joins_quotes:
            words = tf.strings.regex_replace(words, "``|''", '"')
        return self.op.tokenize(words)

    def _measure(self, words: tf.Tensor, space: str, unit: str) -> tf.RaggedTensor:
        # The same op and model give the pieces as text, so the export holds the model once.
        self.op.out_type = tf.string
        try:
            pieces = self._tokenize(words)
        finally:
            self.op.out_type = tf.int32
        visible = tf.strings.regex_replace(pieces.values, space, "")
        return pieces.with_values(tf.strings.length(visible, unit=unit))


class _BytePairs(_SentencePiece):
    def ids(self, words: tf.Tensor, spaced: tf.Tensor) -> tf.RaggedTensor:
        chunks = _spelled_chunks(words, spaced)
        return _by_word(chunks, self.op.tokenize(chunks.values))

    def sizes(self, words: tf.Tensor, spaced: tf.Tensor) -> tf.RaggedTensor:
        chunks = _spelled_chunks(words, spaced)
        return _by_word(chunks, self._measure(chunks.values, chr(_SPELLING[32]), "UTF8_CHAR"))


def make_splitter(file: PieceFile, fold_width: bool) -> Splitter:
    if file.kind == "wordpiece":
        return _WordPiece(file)
    return (_BytePairs if file.kind == "byte pairs" else _SentencePiece)(file, fold_width)


def _spelled_chunks(words: tf.Tensor, spaced: tf.Tensor) -> tf.RaggedTensor:
    lines = tf.strings.regex_replace(tf.where(spaced, " " + words, words), _CHUNK, "\\0\n")
    chunks = tf.strings.split(tf.strings.regex_replace(lines, "\n$", ""), "\n")
    every_byte = tf.io.decode_raw(tf.strings.reduce_join(chunks.values), tf.uint8)
    spelled = tf.raw_ops.UnicodeEncode(
        input_values=tf.gather(_SPELLING, tf.cast(every_byte, tf.int32)),
        input_splits=tf.pad(tf.cumsum(tf.strings.length(chunks.values)), [[1, 0]]),
        output_encoding="UTF-8",
    )
    return chunks.with_values(tf.ensure_shape(spelled, [None]))


def _by_word(chunks: tf.RaggedTensor, pieces: tf.RaggedTensor) -> tf.RaggedTensor:
    splits = tf.gather(pieces.row_splits, chunks.row_splits)
    return tf.RaggedTensor.from_row_splits(pieces.values, splits, validate=False)
