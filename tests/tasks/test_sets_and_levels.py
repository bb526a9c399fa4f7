"""The metrics of several labels and of levels, the thresholds, and the tree."""

from types import SimpleNamespace

import numpy as np
import pytest
import tensorflow as tf
from scipy.special import expit
from sklearn.metrics import accuracy_score, f1_score, precision_score

from tfshorttext.data.examples import Example, Examples
from tfshorttext.tasks.classification.confidence import WITH_A_NETWORK, Confidence, Verdict
from tfshorttext.tasks.hierarchy.levels import confidence_for
from tfshorttext.tasks.hierarchy.tree import Tree
from tfshorttext.tasks.multilabel.refusals import labels_are_requests
from tfshorttext.tasks.multilabel.thresholds import Thresholds
from tfshorttext.tasks.scoring import grade, score
from tfshorttext.tasks.task import unpadded_rows

NAMES = np.array(["a##1", "a##2", "b##1", "b##2##x", "c"])


def rows_of(outputs):
    return unpadded_rows({name: values.numpy() for name, values in outputs.items()})


def test_metrics_agree_with_scikit_learn():
    draw = np.random.default_rng(0)
    gold, given = draw.random((2, 200, 5)) < 0.3
    examples = Examples("multilabel", [Example("x", labels=tuple(NAMES[own])) for own in gold])
    predictions = [
        {
            "labels": [*NAMES[own]],
            "scores": [0.8] * own.sum(),
            "top_labels": ["c"],
            "top_scores": [0.5],
        }
        for own in given
    ]
    metrics = score(examples, predictions, NAMES[:4].tolist())
    parents = [np.logical_or.reduceat(side, [0, 2, 4], axis=1) for side in (gold, given)]
    expected = {
        "micro_f1": f1_score(gold, given, average="micro"),
        "macro_f1": f1_score(gold, given, average="macro"),
        "micro_precision": precision_score(gold, given, average="micro"),
        "exact_match": accuracy_score(gold, given),
        "level_1_micro_f1": f1_score(*parents, average="micro"),
        "out_of_scope_recall": np.mean(~given[~gold.any(axis=1)].any(axis=1)),
    }
    assert {name: metrics[name] for name in expected} == pytest.approx(expected)
    assert metrics["unseen_labels"] == ["c"]
    at = draw.integers(200, size=200)
    resampled = grade(examples, predictions).measure(at)["macro_f1"]
    assert resampled == pytest.approx(f1_score(gold[at], given[at], average="macro"))


def test_metrics_by_level():
    pairs = [("a##1", "a##1"), ("a##1", "a##2"), ("a##2", "a"), ("b##1", "a##1"), ("c", "c")]
    examples = Examples("classification", [Example("x", gold) for gold, _ in pairs])
    metrics = score(examples, [{"label": given, "confidence": 0.9} for _, given in pairs])
    names = "level_1_accuracy", "level_2_accuracy", "accuracy", "parent_only"
    assert [metrics[name] for name in names] == [0.8, 0.4, 0.4, 0.2]


def test_scores_are_calibrated_and_rare_labels_share_a_threshold():
    draw = np.random.default_rng(0)
    odds = draw.normal([-1, -2, -8, -8, -8], 2, (3000, 5))
    gold = draw.random(odds.shape) < expit(odds)
    logits = (0.3 * odds + 1).astype(np.float32)
    thresholds = Thresholds(Tree("abcde"), logits, gold, np.full((9, 5), -3, np.float32))
    assert np.abs(thresholds.scores(tf.constant(logits)) - expit(odds)).mean() < 0.01
    assert gold[:, 2:].sum(axis=0).max() < 20 and len(set(thresholds.cuts[2:])) == 1


def test_several_labels_never_contradict_the_tree():
    draw, tree = np.random.default_rng(0), Tree(NAMES.tolist())
    logits = draw.normal(-1, 2, (300, len(tree.nodes))).astype(np.float32)
    thresholds = Thresholds(tree, logits, logits > 0, logits[:5] - 9)
    scores = dict(zip(tree.nodes, thresholds.scores(tf.constant(logits)).numpy().T, strict=True))
    assert (scores["b"] >= scores["b##2"]).all() and (scores["b##2"] >= scores["b##2##x"]).all()
    rows = rows_of(thresholds.answer(thresholds.scores(tf.constant(logits)), tf.ones(300, tf.bool)))
    for row in rows:
        assert not any(b.startswith(f"{a}##") for a in row["labels"] for b in row["labels"])
        assert row["out_of_scope"] == (not row["labels"])
        assert row["scores"] == sorted(row["scores"], reverse=True)
    assert {"a", "b##2", "b##2##x"} <= {label for row in rows for label in row["labels"]}


@pytest.mark.parametrize(
    "scores, least, label, levels",
    [
        ([0.7, 0.1, 0.1, 0, 0.1], 0.5, "a##1", {"a": 0.8, "a##1": 0.7}),
        ([0.4, 0.45, 0.1, 0, 0.05], 0.5, "a", {"a": 0.85, "a##2": 0.45}),
        ([0.4, 0.45, 0.1, 0, 0.05], 0, "a##2", {"a": 0.85, "a##2": 0.45}),
        ([0, 0, 0.25, 0.35, 0.4], 0.5, "b", {"b": 0.6, "b##2": 0.35, "b##2##x": 0.35}),
        ([0.2, 0.1, 0.15, 0.15, 0.4], 0.5, "c", {"c": 0.4}),
    ],
)
def test_an_answer_stops_at_the_deepest_level_that_is_clear(scores, least, label, levels):
    verdict = Verdict(
        tf.constant([scores]), tf.constant([int(np.argmax(scores))]), tf.constant([False])
    )
    (row,) = rows_of(confidence_for(NAMES.tolist(), WITH_A_NETWORK, least).answer(verdict))
    assert (row["label"], row["confidence"]) == (label, pytest.approx(levels[label]))
    assert row["level_labels"] == list(levels)
    assert row["level_confidences"] == pytest.approx(list(levels.values()))


def test_out_of_scope_has_no_levels_and_flat_labels_no_tree():
    verdict = Verdict(tf.constant([[0.2, 0.1, 0.7]]), tf.constant([0]), tf.constant([True]))
    (row,) = rows_of(confidence_for(["a##1", "a##2", "oos"], WITH_A_NETWORK, 0.5).answer(verdict))
    assert (row["label"], row["level_labels"]) == ("oos", [])
    assert type(confidence_for(["c#", "##", "a##"], WITH_A_NETWORK, 0.5)) is Confidence


@pytest.mark.parametrize(("labels", "requests"), [(("loan",), False), ((), True)])
def test_rows_that_label_what_they_refuse_make_the_labels_topics(labels, requests):
    def score(texts):
        named = tf.strings.regex_full_match(texts, ".*loan.*")
        return tf.cast(named, tf.float32)[:, None], texts != ""

    rows = [Example(f"i don't want a {kind} loan", labels=labels) for kind in ("car", "new", "big")]
    thresholds = SimpleNamespace(tree=Tree(["loan"]), cuts=np.array([0.5]))
    assert labels_are_requests(rows, score, thresholds) is requests
