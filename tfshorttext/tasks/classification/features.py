"""From a message, and perhaps its answer, to a classifier's inputs."""

import tensorflow as tf

from tfshorttext.models.parts import ClassifierSizes
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.vectors import embedding_matrix, word_vectors
from tfshorttext.text.ngrams import NGrams
from tfshorttext.text.tokens import Tokens
from tfshorttext.text.vocabulary import UNKNOWN, Vocabulary
from tfshorttext.training.table import Batch


class PieceFeatures(tf.Module):
    """For a model on an encoder. `known` is whether the text has any piece that it knows."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        self.pieces = job.word_pieces()

    def __call__(self, text: tf.Tensor, answer: tf.Tensor | None = None) -> Batch:
        ids, _, truncated = self.pieces(text, answer)
        return {"ids": ids, "known": self.pieces.any_known(ids), "truncated": truncated}


class TokenFeatures(tf.Module):
    """For a model with its own embedding. The answer's tokens follow the message's."""

    def __init__(self, job: Job, answers: list[str]) -> None:
        super().__init__()
        text, limit = job.settings.text, job.settings.task.ngrams
        self.preprocessor = job.preprocessor()
        cut = self.preprocessor.cut(job.texts + answers)
        self.vocabulary = Vocabulary.count(cut, text.min_count, text.max_vocabulary)
        self.ngrams = NGrams(self.preprocessor, job.texts + answers, limit) if limit else None

    def __call__(self, text: tf.Tensor, answer: tf.Tensor | None = None) -> Batch:
        tokens = self.preprocessor(text)
        if answer is not None:
            tokens = _join(tokens, self.preprocessor(answer))
        ids = self.vocabulary(tokens.values)
        known = tf.reduce_max(ids, axis=1) > UNKNOWN
        features = {"ids": ids, "known": known, "truncated": tokens.truncated}
        return features | ({"ngrams": self.ngrams(tokens)} if self.ngrams is not None else {})


def make_features(
    job: Job, labels: int, answers: list[str]
) -> tuple[PieceFeatures | TokenFeatures, ClassifierSizes]:
    if job.encoder is not None:
        return PieceFeatures(job), ClassifierSizes(labels, encoder=job.encoder)
    features, matrix = TokenFeatures(job, answers), None
    if source := job.settings.task.vectors:
        cut, seed = features.preprocessor.cut(job.texts + answers), job.settings.training.seed
        vectors = word_vectors(source, cut, job.settings.model.embedding_dim, seed)
        matrix = embedding_matrix(features.vocabulary, vectors, seed)
    ngrams = features.ngrams.size if features.ngrams is not None else 0
    return features, ClassifierSizes(labels, features.vocabulary.size, matrix, ngrams)


def hide_words(batch: Batch, rate: float) -> Batch:
    """Make some tokens unknown, which also teaches the model what an unknown word means."""
    ids = batch["ids"]
    hidden = (tf.random.uniform(tf.shape(ids)) < rate) & (ids != 0)
    changed = {"ids": tf.where(hidden, UNKNOWN, ids)}
    if "ngrams" in batch:
        kept = tf.random.uniform(tf.shape(batch["ngrams"])) >= 2 * rate
        changed["ngrams"] = tf.where(kept, batch["ngrams"], 0)
    return batch | changed


def _join(first: Tokens, second: Tokens) -> Tokens:
    columns = (tf.concat(pair, axis=1) for pair in zip(first[:3], second[:3], strict=True))
    joined = Tokens._make([*columns, first.truncated | second.truncated])
    return joined.keep(joined.mask)
