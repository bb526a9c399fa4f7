"""Index a knowledge base, and join retrieval to reranking."""

import logging
from collections.abc import Callable
from functools import partial

import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Example
from tfshorttext.data.splits import hold_out
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.export.runner import DEFAULT_SIGNATURE
from tfshorttext.export.saving import load_for_embedding
from tfshorttext.tasks.faq.embedding import QuestionFeatures, fit_embedder
from tfshorttext.tasks.faq.index import build_index, describe_entries
from tfshorttext.tasks.faq.reranking import LEAST_HELD_OUT, Reranker
from tfshorttext.tasks.faq.retrieval import Candidates, Retriever
from tfshorttext.tasks.job import Job
from tfshorttext.training.table import Batch

log = logging.getLogger("tfshorttext")

_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.2, 1000
_CHUNK = 64
_TEXTS = [tf.TensorSpec([None], tf.string)]


def fit(job: Job) -> Pipeline:
    settings, matcher = job.settings.task, None
    if settings.similarity_model:
        matcher, _ = load_for_embedding(
            settings.similarity_model, "similarity", "--similarity-model"
        )
    known, held = _hold_out(job)
    features = QuestionFeatures(job)
    network = fit_embedder(job, features, known, held)
    describe = partial(features, network)
    traced = tf.function(lambda text: describe(text), input_signature=_TEXTS, autograph=False)

    entries = describe_entries(
        job.train.rows, lambda texts: {k: v.numpy() for k, v in traced(tf.constant(texts)).items()}
    )

    def candidates(source: Retriever, text: tf.Tensor, message: Batch) -> Candidates:
        found = source(message)
        if matcher is None:
            return found
        shape = tf.shape(found.questions)
        scores = matcher.signatures[DEFAULT_SIGNATURE](
            text_a=tf.repeat(text, shape[1]), text_b=tf.reshape(found.questions, [-1])
        )["score"]
        centred = tf.reshape(scores - 0.5, shape)[..., None]
        return found._replace(evidence=tf.concat([found.evidence, centred], axis=2))

    reranker = Reranker(job.encoder is not None, matcher is not None)
    final = Retriever(build_index(entries))
    if held:
        kept = {row.text for row in known}
        source = Retriever(build_index([entry for entry in entries if entry.question in kept]))
        _calibrate(reranker, lambda text: candidates(source, text, traced(text)), held)
    reranker.threshold = settings.threshold or reranker.threshold
    log.info(f"A score of {reranker.threshold:.2f} or more is a match.")

    def answer(text: tf.Tensor) -> Batch:
        message = describe(text)
        found = candidates(final, text, message)
        return reranker(found, message["known"]) | {"truncated": message["truncated"]}

    signatures = {DEFAULT_SIGNATURE: answer, "features": lambda text: describe(text)}
    parts = [final, features, *([] if matcher is None else [matcher])]
    return Pipeline(signatures, {"network": network}, parts)


def _hold_out(job: Job) -> tuple[list[Example], list[Example]]:
    """The rows to learn from, and the questions to set the threshold on."""
    if len(job.dev) >= LEAST_HELD_OUT:
        return job.train.rows, job.dev.rows
    share = min(_HELD_OUT_SHARE, _MOST_HELD_OUT / len(job.train))
    known, held = hold_out(job.train, share, job.settings.training.seed)
    if len(held) >= LEAST_HELD_OUT:
        return known.rows, held.rows
    log.warning(
        f"Too few paraphrases to hold {LEAST_HELD_OUT} out, so `match` keeps its standard "
        "threshold. To set it on real messages, give them with their answers as --dev FILE."
    )
    return job.train.rows, []


def _calibrate(
    reranker: Reranker, find: Callable[[tf.Tensor], Candidates], held: list[Example]
) -> None:
    chunks = [
        find(tf.constant([row.text for row in held[start : start + _CHUNK]]))
        for start in range(0, len(held), _CHUNK)
    ]
    found = Candidates(*map(np.concatenate, zip(*chunks, strict=True)))
    gold = np.array([(row.answer or "").encode(errors="replace") for row in held], object)
    reranker.fit(found.evidence, found.valid, found.valid & (found.answers == gold[:, None]))
    log.info(f"Fitted the reranker and the threshold on {len(held):,} held-out questions.")
