"""Index a knowledge base, and join retrieval to reranking."""

import logging
from collections.abc import Callable
from functools import partial

import numpy as np
import tensorflow as tf

from tfshorttext.data.everyday import everyday_messages
from tfshorttext.data.examples import Example, has_answer
from tfshorttext.data.splits import hold_out
from tfshorttext.export.pipeline import Pipeline, tell_threshold
from tfshorttext.export.runner import DEFAULT_SIGNATURE
from tfshorttext.export.saving import load_for_embedding, traced
from tfshorttext.tasks.faq.calibration import fit_to_everyday, fit_to_held_out
from tfshorttext.tasks.faq.comparing import Comparer
from tfshorttext.tasks.faq.describing import describe_context, describe_entries, stored_answer
from tfshorttext.tasks.faq.embedding import QuestionFeatures, fit_embedder
from tfshorttext.tasks.faq.index import build_index
from tfshorttext.tasks.faq.reranking import Reranker
from tfshorttext.tasks.faq.retrieval import Candidates, Retriever
from tfshorttext.tasks.job import Job
from tfshorttext.text.language import language_of
from tfshorttext.training.inference import Arrays
from tfshorttext.training.table import Batch

log = logging.getLogger("tfshorttext")

_HELD_OUT_SHARE, _LEAST_HELD_OUT, _MOST_HELD_OUT = 0.2, 10, 1000
_CHUNK = 64


def fit(job: Job) -> Pipeline:
    settings, matcher = job.settings.task, None
    if settings.similarity_model:
        matcher, _ = load_for_embedding(
            settings.similarity_model, "similarity", "--similarity-model"
        )
    known, held = _hold_out(job)
    features = QuestionFeatures(job)
    network = fit_embedder(job, features, known, held)
    describe = traced(lambda text: features(network, text))

    def arrays(texts: list[bytes]) -> Arrays:
        return {name: own.numpy() for name, own in describe(tf.constant(texts)).items()}

    entries, context = describe_entries(job.train.rows, arrays), describe_context(job.train, arrays)
    compare = Comparer(features.reader, matcher)
    final = source = Retriever(build_index(entries, context))
    if len(known) < len(job.train):
        kept = {row.text for row in known}
        source = Retriever(build_index([e for e in entries if e.question.text in kept], context))

    find = partial(
        _candidates, traced(lambda text: compare(source, text, describe(text))._asdict())
    )
    reranker = Reranker(job.encoder is not None, matcher is not None)
    everyday = find(everyday_messages(language_of(job.train)))
    if held:
        found = find([row.text for row in held])
        gold = np.array([stored_answer(row).encode(errors="replace") for row in held], object)
        right = found.valid & (found.answers == gold[:, None]) & (found.answers != b"")
        fit_to_held_out(reranker, found, right, everyday)
    else:
        fit_to_everyday(reranker, everyday)
    reranker.threshold = settings.threshold or reranker.threshold
    basis = f"{len(held):,} held-out questions" if held else "everyday messages on other topics"
    fitted = "" if settings.threshold else f", as fitted on {basis}"
    log.info(f"A score of {reranker.threshold:.2f} or more is a match{fitted}.")

    def answer(text: tf.Tensor) -> Batch:
        message = features(network, text)
        found = compare(final, text, message)
        return reranker(found, message["known"]) | {"truncated": message["truncated"]}

    signatures = {
        DEFAULT_SIGNATURE: answer,
        "features": lambda text: features(network, text),
        "threshold": lambda text: tell_threshold(reranker.threshold, text),
    }
    parts = [final, features, *([] if matcher is None else [matcher])]
    return Pipeline(signatures, {"network": network}, parts, threshold=reranker.threshold)


def _hold_out(job: Job) -> tuple[list[Example], list[Example]]:
    """The rows to learn from, and the questions to set the threshold on, if there are enough."""
    if len(job.dev) >= _LEAST_HELD_OUT:
        return job.train.rows, job.dev.rows
    if job.dev:
        log.warning(f"The dev part has fewer than {_LEAST_HELD_OUT} rows, and is only scored.")
    answered = job.train.with_rows(filter(has_answer, job.train.rows))
    share = min(_HELD_OUT_SHARE, _MOST_HELD_OUT / len(job.train))
    known, held = hold_out(answered, share, job.settings.training.seed)
    if len(held) < _LEAST_HELD_OUT:
        return job.train.rows, []
    return known.rows + [row for row in job.train.rows if not has_answer(row)], held.rows


def _candidates(find: Callable[[tf.Tensor], Batch], texts: list[str]) -> Candidates:
    chunks = [find(tf.constant(texts[at : at + _CHUNK])) for at in range(0, len(texts), _CHUNK)]
    return Candidates(**{name: np.concatenate([c[name] for c in chunks]) for name in chunks[0]})
