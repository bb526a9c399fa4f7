"""The whole path from raw strings to the tokens that a model without an encoder reads."""

from collections.abc import Sequence
from typing import Literal

import tensorflow as tf

from tfshorttext.text.characters import Folding, has_han
from tfshorttext.text.segmenter import Segmenter
from tfshorttext.text.settings import TextSettings as TextSettings
from tfshorttext.text.stop_words import StopWords
from tfshorttext.text.tokenizer import Tokenizer
from tfshorttext.text.tokens import Tokens, compact
from tfshorttext.text.typos import TypoCorrector, find_typos

_CHUNK = 4096


class Preprocessor(tf.Module):
    """Normalises, corrects typos, drops stop words and segments, as `settings` ask.

    The typo corrector learns from `training_texts`. `segment=True` builds the segmenter even if
    no setting needs it, for models that read both characters and words.
    """

    def __init__(
        self,
        settings: TextSettings,
        training_texts: Sequence[str] = (),
        user_entries: Sequence[str] = (),
        segment: bool = False,
    ) -> None:
        super().__init__()
        self.unit = settings.unit
        folding = Folding(
            settings.fold_case, settings.fold_case, settings.fold_width, settings.simplify
        )
        symbols: Literal["dropped", "alone"] = "dropped" if settings.drop_symbols else "alone"
        self.tokenizer = Tokenizer(settings.max_length, folding, symbols)
        segment |= settings.segments
        # A model that never saw a Han character has no use for a dictionary of Chinese words.
        self.han = not training_texts or has_han(training_texts)
        self.segmenter = Segmenter(self.tokenizer, user_entries, self.han) if segment else None
        self.corrector: TypoCorrector | None = None
        self.stop_words: StopWords | None = None
        if settings.correct_typos:
            typos = find_typos(self.cut(training_texts, "word"))
            self.corrector = TypoCorrector(self.tokenizer, typos)
        if settings.drop_stop_words:
            self.stop_words = StopWords()

    def __call__(self, texts: tf.Tensor, unit: str | None = None) -> Tokens:
        tokens, begins = self.characters(texts)
        return tokens.merge(begins) if (unit or self.unit) == "word" else tokens

    def characters(self, texts: tf.Tensor) -> tuple[Tokens, tf.Tensor]:
        """The character tokens, and flags for those that begin a word."""
        tokens = self.tokenizer(texts)
        if self.segmenter is None:
            return tokens, tokens.mask
        begins = self.segmenter(tokens)
        if self.corrector is not None:
            tokens = self.corrector(tokens, begins)
            begins = self.segmenter(tokens)
        if self.stop_words is not None:
            kept = self.stop_words(tokens, begins) & tokens.mask
            tokens, begins = tokens.keep(kept), compact(begins, kept)
        return tokens, begins

    def cut(self, texts: Sequence[str], unit: str | None = None) -> list[list[str]]:
        """The tokens of each text, as Python strings."""

        @tf.function(input_signature=[tf.TensorSpec([None], tf.string)], autograph=False)
        def spaced(chunk: tf.Tensor) -> tf.Tensor:
            return tf.strings.reduce_join(self(chunk, unit).values, axis=1, separator=" ")

        starts = range(0, len(texts), _CHUNK)
        chunks = (spaced(tf.constant(texts[i : i + _CHUNK], tf.string)).numpy() for i in starts)
        return [line.decode().split() for chunk in chunks for line in chunk]
