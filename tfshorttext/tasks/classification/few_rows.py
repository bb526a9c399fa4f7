"""Fit the linear classifier on every row, and judge it on each row by the folds without it."""

import logging
from collections.abc import Callable

import keras
import numpy as np
import tensorflow as tf

from tfshorttext.data.duplicates import fold
from tfshorttext.data.everyday import everyday_messages
from tfshorttext.data.examples import Example
from tfshorttext.models import linear_classifier
from tfshorttext.models.linear_classifier import LinearWeights
from tfshorttext.tasks.classification.classifier import Classifier, label_ids
from tfshorttext.tasks.classification.confidence import (
    WITH_NGRAMS_ALONE,
    WITH_SENTENCE_VECTORS,
    in_scope_flags,
)
from tfshorttext.tasks.classification.counting import count_ids
from tfshorttext.tasks.classification.features import MessageFeatures
from tfshorttext.tasks.classification.label_names import names_as_examples
from tfshorttext.tasks.classification.regression import Rows, logits_of, regress
from tfshorttext.tasks.classification.scope import Reference, Scope
from tfshorttext.tasks.front_ends import PieceFeatures, TokenFeatures
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.planning import language_of
from tfshorttext.tasks.rare_labels import label_weights, rare_offsets
from tfshorttext.tasks.tidying import Tidier, rewritten
from tfshorttext.text.ngrams import COLUMNS, NGrams, ngram_keys
from tfshorttext.text.spelling import SoundKeys, letter_keys
from tfshorttext.text.tokens import Tokens
from tfshorttext.training.inference import Arrays, Inference, call
from tfshorttext.training.table import Batch, Table

log = logging.getLogger("tfshorttext")

# A label's name is an example of it, and counts for this many rows.
_NAME_WEIGHT = 4.0
# The usual inverse regularisation, and the one for data with many wrong labels.
_USUAL, _NOISY = 20.0, 2.0
# A lower cross-validated accuracy is taken as the sign of such data.
_NOISY_BELOW = 0.6
_MOST_NGRAMS = 60_000
# What a key of a word's letters, or of a character's sound, counts for beside the token's own.
_SPELLING = {"en": 0.6, "zh": 0.9}

# For each fold, the rows that it learns and those that it holds out.
_Splits = list[tuple[np.ndarray, np.ndarray]]


def fit_few_rows(job: Job, labels: list[str]) -> Classifier:
    language, rows = language_of(job.train), job.train.rows
    names, everyday = names_as_examples(labels, language), everyday_messages(language)
    learnt = [row.text for row in rows + names]
    features, reader, rewrite, seen, emphasis = read_few_rows(job, language, learnt, everyday)
    bounds = np.cumsum([len(rows), len(names), len(everyday)])
    own, named, others, dev = np.split(np.arange(len(seen["words"])), bounds)
    problem = _Problem(seen, rows + names, len(rows), labels, emphasis, others, features)

    splits = [(np.append(np.setdiff1d(own, held), named), held) for held in _folds(job)]
    c, models = problem.best_strength(splits)
    offsets = rare_offsets(problem.gold[own], *problem.held_out(models, splits))
    final, *models = (
        model._replace(offsets=offsets)
        for model in (problem.fit(np.append(own, named), c), *models)
    )
    scope = problem.scope(final, np.append(own, named))
    parts = [
        problem.scope(model, rest).evidence(problem.outputs(model, held))
        for model, (rest, held) in zip(models, splits, strict=True)
    ]
    held_rows = [rows[index] for _, held in splits for index in held] + job.dev.rows
    if not held_rows:
        log.warning(
            "No label has two different texts, so out_of_scope is set on the training rows."
        )
        held_rows, dev = rows, own
    if len(dev):
        parts.append(scope.evidence(problem.outputs(final, dev)))
    held = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    network = linear_classifier.build(final, seen["ngrams"].shape[2], reader)
    weights = WITH_SENTENCE_VECTORS if job.encoder else WITH_NGRAMS_ALONE
    return Classifier(features, network, scope, weights, held_rows, held, rewrite)


def read_few_rows(
    job: Job, language: str, learnt: list[str], everyday: list[str]
) -> tuple[MessageFeatures, keras.Model | None, Tidier, Arrays, np.ndarray]:
    """The linear model's front end, its reading of these texts and then of the dev rows, and what
    each n-gram counts for. `learnt` starts with the training rows."""
    tidy = Tidier(job, language, learnt)
    learnt = rewritten(tidy.trim, learnt)
    front = PieceFeatures(job) if job.encoder else TokenFeatures(job)
    features = MessageFeatures(job, front, [*learnt, *everyday], language)
    ngrams = NGrams(features.preprocessor, learnt, _MOST_NGRAMS, _Keys(language))
    features.extra["ngrams"], features.ngrams = ngrams.with_unknown, ngrams
    reader = linear_classifier.build_reader(job.encoder) if job.encoder else None

    asked = rewritten(tidy, [row.text for row in job.dev.rows])
    seen = _read(reader, Table.of(features, [*learnt, *everyday, *asked]))
    emphasis = np.append(np.where(ngrams.columns < COLUMNS, 1, _SPELLING[language]), 1)
    return features, reader, tidy, seen, emphasis


class _Keys(tf.Module):
    """`ngram_keys`, and then the keys that a misspelling shares."""

    def __init__(self, language: str) -> None:
        super().__init__()
        self.spelling: Callable[[Tokens], tf.Tensor] = letter_keys
        if language == "zh":
            self.spelling = SoundKeys()

    def __call__(self, tokens: Tokens) -> tf.Tensor:
        return tf.concat([ngram_keys(tokens), self.spelling(tokens)], axis=2)


class _Problem:
    """Every text as the model reads it. Rows are named by their positions in `seen`."""

    def __init__(
        self,
        seen: Arrays,
        examples: list[Example],
        real: int,
        labels: list[str],
        emphasis: np.ndarray,
        everyday: np.ndarray,
        features: MessageFeatures,
    ) -> None:
        self.words, self.general = seen["words"], features.words.general
        self.rows = Rows(count_ids(seen["ngrams"], len(emphasis)), seen["vector"])
        self.gold, self.in_scope = label_ids(examples, labels), in_scope_flags(labels)
        self.weights = label_weights(self.gold[:real], len(labels))[self.gold]
        self.weights[real:] = _NAME_WEIGHT
        self.emphasis, self.everyday = emphasis.astype(np.float32), everyday

    def fit(self, at: np.ndarray, c: float) -> LinearWeights:
        rows, labels = self.rows.take(at), len(self.in_scope)
        gold, weights = self.gold[at], self.weights[at]
        if c == _NOISY:
            # Strong regularisation favours whichever label has more rows.
            totals = np.bincount(gold, weights)
            weights = weights * np.sqrt(totals.mean() / totals[gold])
        return regress(rows, gold, weights, self.emphasis, labels, c)

    def best_strength(self, splits: _Splits) -> tuple[float, list[LinearWeights]]:
        """The regularisation to use, and each fold's model under it."""
        models = [self.fit(rest, _USUAL) for rest, _ in splits]
        logits, gold = self.held_out(models, splits)
        if np.sum(logits.argmax(axis=1) == gold) >= _NOISY_BELOW * len(gold):
            return _USUAL, models
        return _NOISY, [self.fit(rest, _NOISY) for rest, _ in splits]

    def held_out(
        self, models: list[LinearWeights], splits: _Splits
    ) -> tuple[np.ndarray, np.ndarray]:
        """The logits and the labels of every fold's held rows."""
        logits, gold = [np.zeros((0, len(self.in_scope)))], [self.gold[:0]]
        for model, (_, held) in zip(models, splits, strict=True):
            logits.append(logits_of(self.rows.take(held), model))
            gold.append(self.gold[held])
        return np.concatenate(logits), np.concatenate(gold)

    def outputs(self, model: LinearWeights, at: np.ndarray) -> Arrays:
        """What the Keras network would give, with the words."""
        rows = self.rows.take(at)
        logits = logits_of(rows, model)
        features = rows.vectors if rows.vectors.size else logits
        return {"logits": logits, "features": features, "words": self.words[at]}

    def scope(self, model: LinearWeights, learnt: np.ndarray) -> Scope:
        at = learnt[self.in_scope[self.gold[learnt]]]
        counts = count_ids(self.words[at], len(self.general))
        own, everyday = self.outputs(model, at), self.outputs(model, self.everyday)
        untuned = bool(self.rows.vectors.size)
        reference = Reference(own, self.gold[at], counts, everyday, self.general, untuned)
        return Scope(self.in_scope, reference)


def _read(reader: keras.Model | None, table: Table) -> Arrays:
    def forward(batch: Batch) -> Batch:
        empty = {"vector": tf.zeros([tf.shape(batch["words"])[0], 0])}
        own = empty if reader is None else call(reader, batch)
        return own | {name: batch[name] for name in ("ngrams", "words")}

    return Inference(forward)(table)


def _folds(job: Job) -> list[np.ndarray]:
    """The rows that each fold holds out. Copies stay together, and a lone text is never held."""
    by_label: dict[str | None, dict[str, list[int]]] = {}
    for index, row in enumerate(job.train.rows):
        by_label.setdefault(row.label, {}).setdefault(fold(row.text), []).append(index)
    rng, groups = np.random.default_rng(job.settings.training.seed), []
    for texts in (list(texts.values()) for texts in by_label.values() if len(texts) > 1):
        groups += [texts[index] for index in rng.permutation(len(texts))]
    count = min(10 if len(job.train) <= 600 else 5, len(groups))
    return [np.concatenate(groups[start::count]) for start in range(count)]
