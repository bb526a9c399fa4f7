"""Fit the linear model on every row, and score each row by the folds without it."""

import logging

import numpy as np

from tfshorttext.data.everyday import everyday_messages
from tfshorttext.data.splits import fold_positions
from tfshorttext.models import linear_classifier
from tfshorttext.tasks.classification.counting import count_ids
from tfshorttext.tasks.classification.few_rows import read_few_rows
from tfshorttext.tasks.classification.label_names import names_as_examples
from tfshorttext.tasks.classification.regression import Rows, logits_of
from tfshorttext.tasks.hierarchy.tree import Tree
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.multilabel.scorer import Scorer, label_flags, strays
from tfshorttext.tasks.multilabel.svm import fit_svms
from tfshorttext.tasks.planning import language_of
from tfshorttext.training.inference import call

log = logging.getLogger("tfshorttext")

_FOLDS = 5


def fit_few_rows(job: Job, tree: Tree) -> Scorer:
    language, rows = language_of(job.train), job.train.rows
    names, everyday = names_as_examples(tree.nodes, language), everyday_messages(language)
    # The everyday messages' n-grams get ids too, or every unknown one would speak against a label.
    texts = [*(row.text for row in rows + names), *everyday]
    features, reader, rewrite, seen, emphasis = read_few_rows(job, language, texts, [])
    table = Rows(count_ids(seen["ngrams"], len(emphasis)), seen["vector"])
    bounds = np.cumsum([len(rows), len(names), len(everyday)])
    own, named, others, dev = np.split(np.arange(len(seen["words"])), bounds)
    words = count_ids(seen["words"], len(features.words.general))
    others = strays(words, np.append(own, named), others, seen["vector"])
    gold = np.pad(label_flags(rows + names, tree), [(0, len(everyday)), (0, 0)])

    learnt = np.concatenate([own, named, others])
    final = fit_svms(table.take(learnt), gold[learnt], emphasis)
    logits = logits_of(table, final)
    folds = fold_positions(job.train, _FOLDS, job.settings.training.seed)
    for number, held in enumerate(folds):
        left_out = np.append(held, others[number :: len(folds)])
        rest = np.setdiff1d(learnt, left_out)
        model = fit_svms(table.take(rest), gold[rest], emphasis)
        logits[left_out] = logits_of(table.take(left_out), model)

    scored = sorted(index for held in folds for index in held)
    if not scored and not len(dev):
        log.warning("Too few different texts to hold any out: thresholds are set on training rows.")
        scored = own.tolist()
    network = linear_classifier.build(final, seen["ngrams"].shape[2], reader)
    return Scorer(
        features,
        {"network": network},
        lambda batch: call(network, batch)["logits"],
        [rows[index] for index in scored] + job.dev.rows,
        logits[[*scored, *dev]],
        logits[others],
        rewrite,
    )
