"""Word pieces for a pretrained encoder, with the ids that its own tokenizer gives."""

from pathlib import Path
from typing import NamedTuple

import tensorflow as tf

from tfshorttext.text.characters import SPACE, TABLE_SIZE, Folding
from tfshorttext.text.settings import PieceSettings
from tfshorttext.text.subwords.files import read_piece_file
from tfshorttext.text.subwords.splitters import make_splitter
from tfshorttext.text.tokenizer import BYTES_PER_TOKEN, Tokenizer
from tfshorttext.text.tokens import Tokens, compact, pad

_MASK = "[MASK]"


class Pieces(NamedTuple):
    """`ids` is `[CLS] text [SEP]`, padded with 0. `firsts` is where each token's pieces begin."""

    ids: tf.Tensor
    firsts: tf.Tensor
    truncated: tf.Tensor


class WordPieces(tf.Module):
    """Cuts texts into at most `max_length` pieces of an encoder's vocabulary.

    Characters are folded as `settings` say, or without them as the encoder's own tokenizer does.
    Padding is always 0 here, so it trades ids with the piece that the checkpoint numbers 0.
    A call puts `prompt` before each text, where it counts toward `max_length`.
    """

    def __init__(
        self,
        vocabulary_file: Path,
        max_length: int = 128,
        settings: PieceSettings | None = None,
        prompt: str = "",
    ) -> None:
        super().__init__()
        file = read_piece_file(vocabulary_file)
        width = settings.fold_width if settings else file.kind == "sentencepiece"
        simplify = settings.simplify if settings else False
        self.max_length, self.leading_space = max_length, file.leading_space
        self.splitter = make_splitter(file, width)
        folding = Folding(file.fold_case, file.fold_accents, width, simplify)
        self.tokenizer = _Words(max_length, folding, self.splitter.symbols)
        self.id_of_zero = file.markers.padding
        self.first, self.separator, self.unknown = (i or self.id_of_zero for i in file.markers[1:])
        listed = file.content if file.kind == "wordpiece" else []
        self.masked = listed.index(_MASK) if _MASK in listed[1:] else self.unknown
        self.prompt, self.prompt_pieces = prompt, 0
        if prompt:
            self.prompt_pieces = self(tf.constant([""])).ids.shape[1] - 2

    def __call__(self, texts: tf.Tensor, seconds: tf.Tensor | None = None) -> Pieces:
        """With `seconds`, ids are `[CLS] text [SEP] second [SEP]`; an empty second adds nothing."""
        pieces = self.split(self.tokenizer(self.prompt + texts if self.prompt else texts))
        if seconds is None:
            return pieces
        second = self.split(self.tokenizer(seconds))
        present = second.ids[:, 1:2] != self.separator
        ids = tf.concat([pieces.ids, tf.where(present, second.ids[:, 1:], 0)], axis=1)
        return Pieces(compact(ids, ids != 0), pieces.firsts, pieces.truncated | second.truncated)

    def aligned(self, texts: tf.Tensor, tokens: Tokens) -> Pieces:
        """The pieces of `texts`, with `firsts` for the `tokens` that another tokenizer cut.

        A token gets the piece that holds its first character, or 0 if that piece was cut off.
        """
        words = self.tokenizer(texts)
        pieces = self.split(words)
        # Tokens and pieces meet on one scale: the bytes of a text's words, end to end.
        ends = self._piece_ends(words, tf.shape(pieces.ids)[1] - 2)
        found = tf.searchsorted(ends, self.tokenizer.bytes_before(texts, tokens.starts), "right")
        kept = tf.reduce_sum(tf.cast(pieces.ids != 0, tf.int32), axis=1, keepdims=True) - 2
        firsts = tf.where(tokens.mask & (found < kept), found + 1, 0)
        return Pieces(pieces.ids, firsts, pieces.truncated | tokens.truncated)

    def any_known(self, ids: tf.Tensor) -> tf.Tensor:
        """Whether each row has a piece that is not padding, a marker, the prompt or unknown."""
        if self.prompt:
            ids = ids[:, 1 + self.prompt_pieces :]
        blanks = [0, self.first, self.separator, self.unknown]
        return tf.reduce_any(tf.reduce_all(ids[..., None] != blanks, axis=2), axis=1)

    def hide(self, ids: tf.Tensor, rate: float) -> tf.Tensor:
        """`ids` with a random share of the texts' pieces masked, as in pretraining."""
        of_text = tf.reduce_all(ids[..., None] != [0, self.first, self.separator], axis=2)
        return tf.where(of_text & (tf.random.uniform(tf.shape(ids)) < rate), self.masked, ids)

    def split(self, tokens: Tokens) -> Pieces:
        """Split tokens from any tokenizer. One whose pieces were cut off has `firsts` 0."""
        where = tf.where(tokens.mask)
        split = self.splitter.ids(*self._words(tokens, where))
        pieces = split.values
        if self.id_of_zero:
            pieces = tf.where(pieces == 0, self.id_of_zero, pieces)
        counts = _counts(split, tokens, where)
        lengths = tf.reduce_sum(counts, axis=1)
        rows = tf.RaggedTensor.from_row_lengths(pieces, lengths, validate=False)
        body = pad(rows, tf.clip_by_value(tf.reduce_max(lengths), 1, self.max_length))
        body = tf.pad(body, [[0, 0], [0, 1]])
        at_end = tf.range(tf.shape(body)[1]) == tf.minimum(lengths, self.max_length)[:, None]
        body = tf.where(at_end, self.separator, body)
        ids = tf.pad(body, [[0, 0], [1, 0]], constant_values=self.first)
        firsts = tf.cumsum(counts, axis=1, exclusive=True) + 1
        firsts = tf.where(tokens.mask & (firsts <= self.max_length), firsts, 0)
        return Pieces(ids, firsts, tokens.truncated | (lengths > self.max_length))

    def _words(self, tokens: Tokens, where: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        """The tokens end to end, and whether a space comes before each."""
        gaps = tokens.starts[:, 1:] > tokens.ends[:, :-1]
        spaced = tf.pad(gaps, [[0, 0], [1, 0]], constant_values=self.leading_space)
        return tf.gather_nd(tokens.values, where), tf.gather_nd(spaced, where)

    def _piece_ends(self, words: Tokens, width: tf.Tensor) -> tf.Tensor:
        """The byte at which each piece ends. Padding repeats the last, so a row stays sorted."""
        where = tf.where(words.mask)
        sizes = self.splitter.sizes(*self._words(words, where))
        word_sizes, word = tf.strings.length(words.values), sizes.value_rowids()
        word_starts, word_ends = (
            tf.gather(tf.gather_nd(tf.cumsum(word_sizes, 1, exclusive), where), word)
            for exclusive in (True, False)
        )
        totals = tf.pad(tf.cumsum(sizes.values), [[1, 0]])
        within = totals[1:] - tf.gather(totals, tf.gather(sizes.row_splits, word))
        # SentencePiece may respell a word in other bytes, so its last piece takes what is left.
        is_last = word != tf.concat([word[1:], [-1]], 0)
        ends = tf.where(is_last, word_ends, tf.minimum(word_starts + within, word_ends))
        lengths = tf.reduce_sum(_counts(sizes, words, where), axis=1)
        padded = pad(tf.RaggedTensor.from_row_lengths(ends, lengths, validate=False), width)
        last = tf.reduce_max(padded, axis=1, keepdims=True)
        return tf.where(tf.sequence_mask(lengths, width), padded, last)


class _Words(Tokenizer):
    def bytes_before(self, texts: tf.Tensor, offsets: tf.Tensor) -> tf.Tensor:
        """For offsets into each text, how many bytes of its folded words come before them."""
        splits, source = tf.raw_ops.UnicodeDecode(
            input=tf.strings.substr(texts, 0, self.max_length * BYTES_PER_TOKEN),
            input_encoding="UTF-8",
            Tsplits=tf.int32,
        )
        codes, _, fold_splits = self._fold(source)
        sizes = tf.searchsorted([0, 0x80, 0x800, 0x10000], codes, "right")
        sizes = tf.where(tf.gather(self.kinds, tf.minimum(codes, TABLE_SIZE)) == SPACE, 0, sizes)
        before = tf.gather(tf.pad(tf.cumsum(sizes), [[1, 0]]), fold_splits)
        starts, ends = splits[:-1, None], splits[1:, None]
        return tf.gather(before, tf.minimum(starts + offsets, ends)) - tf.gather(before, starts)


def _counts(pieces: tf.RaggedTensor, tokens: Tokens, where: tf.Tensor) -> tf.Tensor:
    """[batch, length]: how many pieces each token has."""
    shape = tf.shape(tokens.values, tf.int64)
    return tf.scatter_nd(where, tf.cast(pieces.row_lengths(), tf.int32), shape)
