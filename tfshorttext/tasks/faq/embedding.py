"""What retrieval knows of a text: a sentence vector, its terms and words, and a key."""

from collections import Counter

import keras
import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Example, has_answer
from tfshorttext.models.parts import ClassifierSizes
from tfshorttext.tasks.faq.index import TERM_WEIGHTS, centroids
from tfshorttext.tasks.front_ends import (
    PieceFeatures,
    TokenFeatures,
    hide_tokens,
    make_preprocessor,
)
from tfshorttext.tasks.job import Job
from tfshorttext.text.lexical import first_occurrences
from tfshorttext.text.meaning.reading import Reader
from tfshorttext.text.ngrams import ngram_keys
from tfshorttext.training.inference import call, infer
from tfshorttext.training.objective import Objective
from tfshorttext.training.table import Batch, Table

_SHARPNESS = 16.0
# Training takes at most this many answers and questions, so its time has a bound.
_MOST_ANSWERS, _MOST_QUESTIONS = 2000, 10_000
_LEAST_QUESTIONS = 20


class QuestionFeatures(tf.Module):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self.inputs = (
            TokenFeatures(job, job.settings.task.ngrams)
            if job.encoder is None
            else PieceFeatures(job)
        )
        if job.encoder is not None and job.encoder.query_prompt:
            self.inputs.pieces = job.encoder.word_pieces(
                job.settings.text, job.encoder.query_prompt
            )
        self.reader = Reader(job.settings.text.max_length)
        own = getattr(self.inputs, "preprocessor", None)
        self.preprocessor = make_preprocessor(job) if own is None else own

    def __call__(self, network: keras.Model, text: tf.Tensor) -> Batch:
        batch, tokens = self.inputs(text), self.preprocessor(text)
        keys = tf.gather(ngram_keys(tokens), [0, 1, 3], axis=2)
        distinct = first_occurrences(tf.reshape(keys, [-1, tf.shape(keys)[1] * len(TERM_WEIGHTS)]))
        return batch | {
            "vector": call(network, batch)["vector"],
            "terms": keys * tf.cast(tf.reshape(distinct, tf.shape(keys)), tf.int64),
            "words": self.reader(text).packed(),
            "text_key": tf.strings.to_hash_bucket_fast(tf.strings.strip(text), 2**62),
            "truncated": batch["truncated"] | tokens.truncated,
        }


def fit_embedder(
    job: Job, features: QuestionFeatures, rows: list[Example], held: list[Example]
) -> keras.Model:
    """Draw paraphrases together. With too few of them, the network stays as it was built."""
    counts = Counter(row.answer for row in rows if has_answer(row)).most_common(_MOST_ANSWERS)
    paraphrased = {answer for answer, count in counts if count > 1}
    rows = [row for row in rows if row.answer in paraphrased]
    rows = rows[:: len(rows) // _MOST_QUESTIONS + 1]
    numbers = {answer: i for i, answer in enumerate(dict.fromkeys(row.answer for row in rows))}
    ngrams = getattr(features.inputs, "ngrams", None)
    count = 0 if ngrams is None else ngrams.size
    network = job.build(ClassifierSizes(max(len(numbers), 2), ngrams=count, encoder=job.encoder))
    if len(rows) < _LEAST_QUESTIONS or len(numbers) < 2:
        return job.trainer.unfitted(network)

    gold = np.array([numbers[row.answer] for row in rows])
    table = Table.of(features.inputs, [row.text for row in rows]).with_columns(target=gold)
    network.get_layer("answers").set_weights([centroids(infer(network, table)["vector"], gold).T])
    scored = [row for row in held if row.answer in numbers] or rows[:_LEAST_QUESTIONS]
    dev = Table.of(features.inputs, [row.text for row in scored])
    dev_gold = np.array([numbers[row.answer] for row in scored])
    objective = Objective(
        loss=lambda outputs, batch: tf.nn.sparse_softmax_cross_entropy_with_logits(
            batch["target"], _SHARPNESS * outputs["cosines"]
        ),
        score=lambda outputs: np.mean(outputs["cosines"].argmax(axis=1) == dev_gold),
        perturb=lambda batch: hide_tokens(job, batch),
    )
    return job.trainer.fit(network, table, dev, objective, "embedder").network
