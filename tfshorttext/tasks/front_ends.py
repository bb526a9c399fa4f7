"""From one text, and perhaps its answer, to a network's inputs: word pieces, or tokens."""

from collections.abc import Sequence

import tensorflow as tf

from tfshorttext.data.read.wordlists import read_dictionary
from tfshorttext.tasks.job import Job
from tfshorttext.text.ngrams import NGrams
from tfshorttext.text.pieces import WordPieces
from tfshorttext.text.preprocessor import Preprocessor
from tfshorttext.text.tokens import Tokens
from tfshorttext.text.vocabulary import UNKNOWN, Vocabulary
from tfshorttext.training.table import Batch


def make_preprocessor(job: Job, segment: bool = False) -> Preprocessor:
    text = job.settings.text
    entries = read_dictionary(text.user_dictionary) if text.user_dictionary else []
    return Preprocessor(text, job.texts, entries, segment)


def make_pieces(job: Job) -> WordPieces | None:
    return job.encoder.word_pieces(job.settings.text) if job.encoder else None


class PieceFeatures(tf.Module):
    """For a model on an encoder. `known` is whether the text has any piece that it knows."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        assert job.encoder is not None
        self.pieces = job.encoder.word_pieces(job.settings.text)

    def __call__(self, text: tf.Tensor, answer: tf.Tensor | None = None) -> Batch:
        ids, _, truncated = self.pieces(text, answer)
        return {"ids": ids, "known": self.pieces.any_known(ids), "truncated": truncated}


class TokenFeatures(tf.Module):
    """For a model with its own embedding. The answer's tokens follow the message's."""

    def __init__(self, job: Job, ngrams: int = 0, answers: Sequence[str] = ()) -> None:
        super().__init__()
        text, texts = job.settings.text, [*job.texts, *answers]
        self.preprocessor = make_preprocessor(job)
        cut = self.preprocessor.cut(texts)
        self.vocabulary = Vocabulary.count(cut, text.min_count, text.max_vocabulary)
        self.ngrams = NGrams(self.preprocessor, texts, ngrams) if ngrams else None

    def __call__(self, text: tf.Tensor, answer: tf.Tensor | None = None) -> Batch:
        return self.of_tokens(self.preprocessor(text), answer)

    def of_tokens(self, tokens: Tokens, answer: tf.Tensor | None = None) -> Batch:
        if answer is not None:
            tokens = _join(tokens, self.preprocessor(answer))
        ids = self.vocabulary(tokens.values)
        known = tf.reduce_max(ids, axis=1) > UNKNOWN
        features = {"ids": ids, "known": known, "truncated": tokens.truncated}
        return features | ({"ngrams": self.ngrams(tokens)} if self.ngrams is not None else {})


def hide_tokens(job: Job, batch: Batch, columns: Sequence[str] = ("ids",)) -> Batch:
    """Make some tokens unknown, which also teaches the model what an unknown word means."""
    rate = job.settings.task.word_dropout
    if job.encoder is not None or not rate:
        return batch
    changed = {}
    for name in columns:
        hidden = (tf.random.uniform(tf.shape(batch[name])) < rate) & (batch[name] != 0)
        changed[name] = tf.where(hidden, UNKNOWN, batch[name])
    if "ngrams" in batch:
        kept = tf.random.uniform(tf.shape(batch["ngrams"])) >= 2 * rate
        changed["ngrams"] = tf.where(kept, batch["ngrams"], 0)
    return batch | changed


def _join(first: Tokens, second: Tokens) -> Tokens:
    columns = (tf.concat(pair, axis=1) for pair in zip(first[:3], second[:3], strict=True))
    joined = Tokens._make([*columns, first.truncated | second.truncated])
    return joined.keep(joined.mask)
