"""Train a multi-label model, and join it to its text ops and its thresholds."""

import json

import tensorflow as tf

from tfshorttext.export.pipeline import Pipeline
from tfshorttext.tasks.cascading import wants_cascade
from tfshorttext.tasks.classification.cascade import ROLE, of_first_stage
from tfshorttext.tasks.classification.method import is_linear
from tfshorttext.tasks.classification.refusals import compared_rows, with_readings
from tfshorttext.tasks.hierarchy.tree import Tree
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.multilabel.cascade import fit_cascade
from tfshorttext.tasks.multilabel.few_rows import fit_few_rows
from tfshorttext.tasks.multilabel.judge import Judge
from tfshorttext.tasks.multilabel.network import fit_network
from tfshorttext.tasks.multilabel.refusals import heed, labels_are_requests
from tfshorttext.tasks.multilabel.scorer import label_flags
from tfshorttext.tasks.task import unpadded_rows
from tfshorttext.tasks.teaching import sorted_labels
from tfshorttext.text.negation import find_refusals
from tfshorttext.training.table import Batch

THRESHOLDS_FILE = "thresholds.json"


def fit(job: Job) -> Pipeline:
    tree = Tree(labels := sorted_labels(job.train))
    linear = is_linear(job.settings)
    scorer = fit_few_rows(job, tree) if linear else fit_network(job, tree)
    judge, gold = Judge.of(scorer, tree), label_flags(scorer.held_rows, tree)
    cascade = fit_cascade(job, judge, gold) if not linear and wants_cascade(job) else None
    thresholds = judge.thresholds
    heeds = labels_are_requests(job.train.rows, lambda text: judge(text)[:2], thresholds)

    def classify(text: tf.Tensor) -> Batch:
        if not heeds:
            none = tf.zeros(0, tf.int64)
            scores, known, truncated = judge(text) if cascade is None else cascade(text, none)
            return thresholds.answer(scores, known) | {"truncated": truncated}
        refusals, count = find_refusals(text), tf.size(text)
        readings, hard = with_readings(text, refusals), compared_rows(text, refusals)
        scores, known, truncated = judge(readings) if cascade is None else cascade(readings, hard)
        scores = thresholds.consistent(heed(scores, known, refusals))
        return thresholds.answer(scores, known[:count]) | {"truncated": truncated[:count]}

    def features(text: tf.Tensor) -> Batch:
        first = cascade.first.features(text) if cascade else {}
        return judge.features(text) | of_first_stage(first)

    networks, parts = scorer.networks, judge.parts
    if cascade:
        own = dict(cascade.first.scorer.networks)
        networks = networks | {ROLE: own.pop("network")} | of_first_stage(own)
        parts += cascade.first.parts
    out_of_fold = None
    if not job.dev.rows:
        answers = thresholds.answer(judge.held_scores(), tf.ones(len(gold), bool))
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
        networks,
        parts,
        labels,
        {THRESHOLDS_FILE: json.dumps(cuts, ensure_ascii=False, indent=1)},
        out_of_fold,
    )
