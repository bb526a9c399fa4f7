"""Train a multi-label model, and join it to its text ops and its thresholds."""

import json

import tensorflow as tf

from tfshorttext.export.pipeline import Pipeline
from tfshorttext.tasks.classification.method import is_linear
from tfshorttext.tasks.classification.refusals import with_readings
from tfshorttext.tasks.hierarchy.tree import Tree
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.multilabel.few_rows import fit_few_rows
from tfshorttext.tasks.multilabel.network import fit_network
from tfshorttext.tasks.multilabel.refusals import heed, labels_are_requests
from tfshorttext.tasks.multilabel.scorer import label_flags
from tfshorttext.tasks.multilabel.thresholds import Thresholds
from tfshorttext.tasks.task import unpadded_rows
from tfshorttext.tasks.teaching import sorted_labels
from tfshorttext.text.negation import find_refusals
from tfshorttext.training.table import Batch

THRESHOLDS_FILE = "thresholds.json"


def fit(job: Job) -> Pipeline:
    tree = Tree(labels := sorted_labels(job.train))
    scorer = fit_few_rows(job, tree) if is_linear(job.settings) else fit_network(job, tree)
    held, gold = scorer.held_logits, label_flags(scorer.held_rows, tree)
    thresholds = Thresholds(tree, held, gold, scorer.stray_logits)

    def features(text: tf.Tensor) -> Batch:
        return scorer.features(text if scorer.rewrite is None else scorer.rewrite(text))

    def score(text: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
        batch = features(text)
        return thresholds.scores(scorer.logits(batch)), batch["known"], batch["truncated"]

    heeds = labels_are_requests(job.train.rows, lambda text: score(text)[:2], thresholds)

    def classify(text: tf.Tensor) -> Batch:
        if heeds:
            refusals = find_refusals(text)
            scores, known, truncated = score(with_readings(text, refusals))
            scores = thresholds.consistent(heed(scores, known, refusals))
            known, truncated = known[: tf.size(text)], truncated[: tf.size(text)]
        else:
            scores, known, truncated = score(text)
        return thresholds.answer(scores, known) | {"truncated": truncated}

    out_of_fold = None
    if not job.dev.rows:
        answers = thresholds.answer(thresholds.scores(tf.constant(held)), tf.ones(len(held), bool))
        rows = unpadded_rows({name: values.numpy() for name, values in answers.items()})
        out_of_fold = job.train.with_rows(scorer.held_rows), rows
    cuts = {
        node: round(float(cut), 3) for node, cut in zip(tree.nodes, thresholds.cuts, strict=True)
    }
    return Pipeline(
        {
            "serving_default": classify,
            "features": features,
            "labels": lambda text: {"labels": tf.tile([labels], [tf.size(text), 1])},
        },
        scorer.networks,
        [scorer.features, thresholds, scorer.rewrite],
        labels,
        {THRESHOLDS_FILE: json.dumps(cuts, ensure_ascii=False, indent=1)},
        out_of_fold,
    )
