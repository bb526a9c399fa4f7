"""Train any classifier's network to give several labels, with the dev part held out."""

import logging
from dataclasses import replace
from functools import partial

import keras
import numpy as np
import tensorflow as tf
from scipy import sparse

from tfshorttext.data.everyday import everyday_messages
from tfshorttext.models import linear_classifier
from tfshorttext.tasks.classification.counting import count_ids
from tfshorttext.tasks.classification.features import MessageFeatures
from tfshorttext.tasks.classification.network import front_end
from tfshorttext.tasks.classification.ngram_svm import ngram_weights
from tfshorttext.tasks.classification.regression import Rows
from tfshorttext.tasks.front_ends import hide_tokens
from tfshorttext.tasks.hierarchy.tree import Tree
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.multilabel.scorer import Scorer, label_flags, strays
from tfshorttext.tasks.multilabel.svm import fit_svms
from tfshorttext.tasks.multilabel.thresholds import best_micro_f1
from tfshorttext.tasks.planning import language_of
from tfshorttext.text.ngrams import COLUMNS
from tfshorttext.training.inference import Inference, call
from tfshorttext.training.objective import Objective
from tfshorttext.training.table import Batch, Sequences, Table

log = logging.getLogger("tfshorttext")

# One everyday message in this many is held out.
_HELD_EVERY = 4
# The SVMs read as many of the commonest n-grams as keep them within this many weights.
_SVM_WEIGHTS = 2_500_000
# Their time grows with rows times labels.
_MOST_SVM_CELLS = 30_000_000


def fit_network(job: Job, tree: Tree, stage: str = "classifier") -> Scorer:
    rows, everyday = job.train.rows, everyday_messages(language := language_of(job.train))
    front, sizes = front_end(job, len(tree.nodes), [])
    features = MessageFeatures(job, front, everyday, language)
    texts = [row.text for row in rows]
    learnt, held = _everyday(features, texts, everyday)
    padding = [(0, len(learnt)), (0, 0)]
    gold = np.pad(label_flags(rows, tree), padding)
    target = gold if job.soft_targets is None else np.pad(job.soft_targets, padding)
    train = Table.of(features, texts + learnt).without("words")
    train = train.with_columns(target=target.astype(np.float16))
    dev = Table.of(features, [row.text for row in job.dev.rows])
    dev_gold = label_flags(job.dev.rows, tree)

    svms, strength = None, 0.0
    if isinstance(ngrams := train.columns.get("ngrams"), Sequences):
        counts = count_ids(ngrams, sizes.ngrams)
        # Each label of a row counts as a row, and having none counts as one more label.
        at, label = np.nonzero(np.column_stack([gold, ~gold.any(axis=1)]))
        classes = np.unique(label, return_inverse=True)[1]
        sizes = replace(sizes, ngram_weights=ngram_weights(counts[at], classes))
        if strength := job.settings.model.svm_weight:
            svms = _svms(counts, gold)
    objective = Objective(
        loss=partial(_loss, smoothing=job.settings.task.label_smoothing),
        score=lambda outputs: best_micro_f1(outputs["logits"], dev_gold),
        perturb=partial(hide_tokens, job),
    )
    network = job.trainer.fit(job.build(sizes), train, dev, objective, stage).network

    def logits(batch: Batch) -> tf.Tensor:
        own = call(network, batch)["logits"]
        if svms is None:
            return own
        common = batch["ngrams"] * tf.cast(batch["ngrams"] < _ngram_limit(gold), tf.int32)
        # This loss gives logits of half the usual size.
        return own + strength / 2 * svms({"ngrams": common})["logits"]

    read = Inference(lambda batch: {"logits": logits(batch)})
    networks = {"network": network} | ({} if svms is None else {"svms": svms})
    held_logits, stray_logits = (read(part)["logits"] for part in (dev, Table.of(features, held)))
    return Scorer(features, networks, logits, job.dev.rows, held_logits, stray_logits)


def _everyday(
    features: MessageFeatures, texts: list[str], everyday: list[str]
) -> tuple[list[str], list[str]]:
    """The messages on other topics that are learnt, and those that are held out."""
    sample = texts[:: len(texts) // 20_000 + 1]
    words = Table.of(features, sample + everyday).columns["words"]
    own, others = np.split(np.arange(len(sample) + len(everyday)), [len(sample)])
    kept = strays(count_ids(words, len(features.words.general)), own, others) - len(sample)
    held = kept[::_HELD_EVERY]
    return [everyday[i] for i in np.setdiff1d(kept, held)], [everyday[i] for i in held]


def _ngram_limit(gold: np.ndarray) -> int:
    return _SVM_WEIGHTS // gold.shape[1]


def _svms(counts: sparse.csr_array, gold: np.ndarray) -> keras.Model | None:
    if gold.size > _MOST_SVM_CELLS:
        log.info(f"Skipping the linear SVMs: rows times labels is over {_MOST_SVM_CELLS:,}.")
        return None
    rows = Rows(counts[:, : _ngram_limit(gold)], np.zeros((len(gold), 0), np.float32))
    return linear_classifier.build(fit_svms(rows, gold), COLUMNS, None)


def _loss(outputs: Batch, batch: Batch, smoothing: float) -> tf.Tensor:
    """ZLPR (Su et al. 2022), which ranks a row's labels above 0 and the others below it.

    Unlike a sigmoid for each label, it is not swamped by the many labels that a row lacks.
    """
    logits = outputs["logits"]
    target = tf.cast(batch["target"], tf.float32) * (1 - smoothing) + smoothing / logits.shape[1]
    sides = (tf.math.log(target + 1e-12) - logits, tf.math.log(1 - target + 1e-12) + logits)
    return sum(tf.nn.softplus(tf.reduce_logsumexp(side, axis=1)) for side in sides)
