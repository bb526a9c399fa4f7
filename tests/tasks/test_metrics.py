import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest
from seqeval import metrics as seqeval
from seqeval.metrics.sequence_labeling import get_entities
from sklearn import metrics as sklearn

from tfshorttext.data.examples import Example, Examples, Span
from tfshorttext.errors import UserError
from tfshorttext.tasks.scoring import grade, headline, score

quick = settings(derandomize=True, max_examples=30, deadline=None)
fractions = st.floats(0, 1)


def labelled(*rows):
    """Examples and predictions from (gold, label, confidence, flagged) rows."""
    examples = Examples("classification", [Example("文本", row[0]) for row in rows])
    keys = ("label", "confidence", "out_of_scope")
    return examples, [dict(zip(keys, row[1:], strict=True)) for row in rows]


def paired(*rows):
    """Examples and predictions from (same, score) rows."""
    examples = Examples("similarity", [Example("甲", str(int(same)), "乙") for same, _ in rows])
    return examples, [{"score": value, "match": value >= 0.5} for _, value in rows]


def strict_json(metrics):
    return json.loads(json.dumps(metrics, allow_nan=False))


@quick
@given(
    st.lists(st.tuples(*[st.sampled_from("甲乙丙丁")] * 2, fractions, st.booleans()), min_size=1)
)
def test_label_tables_agree_with_scikit_learn(rows):
    metrics = strict_json(score(*labelled(*rows)))
    gold, predicted, *_ = zip(*rows, strict=True)
    report = sklearn.classification_report(gold, predicted, output_dict=True, zero_division=0)
    assert metrics["accuracy"] == pytest.approx(report["accuracy"])
    assert metrics["macro_f1"] == pytest.approx(report["macro avg"]["f1-score"])
    assert metrics["macro_recall"] == pytest.approx(report["macro avg"]["recall"])
    for label, ours in metrics["per_class"].items():
        theirs = [report[label][key] for key in ("precision", "recall", "f1-score", "support")]
        assert [value or 0 for value in ours.values()] == pytest.approx(theirs)
    assert sum(sum(row.values()) for row in metrics["confusion"].values()) == len(rows)


def test_calibration_error_weights_each_bin_by_its_rows():
    sure = [("a", "a", 1.0, False)] * 2 + [("a", "b", 0.97, False)]
    metrics = score(*labelled(*sure, ("a", "a", 0.5, False)))
    assert metrics["calibration_error"] == pytest.approx(0.75 * (0.99 - 2 / 3) + 0.25 * 0.5)


def test_out_of_scope_rows_are_judged_by_the_flag():
    data = labelled(
        ("a", "a", 0.9, False),
        ("a", "a", 0.2, True),
        ("oos", "a", 0.3, True),
        ("OOS", "nlu_fallback", 0.8, True),
        ("oos", "a", 0.9, False),
    )
    metrics = score(*data, known_labels=["a"])
    assert metrics["in_scope_accuracy"] == 0.5
    assert metrics["out_of_scope_recall"] == pytest.approx(2 / 3)
    assert metrics["accuracy"] == 0.6
    assert metrics["confusion"] == {"a": {"a": 1, "oos": 1}, "oos": {"a": 1, "oos": 2}}
    assert metrics["unseen_labels"] == []


def test_unseen_labels_are_errors_and_named():
    metrics = score(*labelled(("a", "a", 0.9, False), ("新", "a", 0.9, False)), ["a", "b"])
    assert (metrics["accuracy"], metrics["unseen_labels"]) == (0.5, ["新"])
    assert "in_scope_accuracy" not in metrics


@quick
@given(st.lists(st.tuples(st.booleans(), fractions), min_size=1))
def test_pair_metrics_agree_with_references(rows):
    metrics = strict_json(score(*paired(*rows)))
    same, match = [row[0] for row in rows], [row[1] >= 0.5 for row in rows]
    theirs = sklearn.precision_recall_fscore_support(same, match, average="binary", zero_division=0)
    assert [metrics[key] or 0 for key in ("precision", "recall", "f1")] == pytest.approx(theirs[:3])
    wins = [(a > b) + (a == b) / 2 for yes, a in rows if yes for no, b in rows if not no]
    assert metrics["auc"] == (pytest.approx(np.mean(wins)) if wins else None)
    halfway = next(point for point in metrics["threshold_curve"] if point["threshold"] == 0.5)
    assert halfway["accuracy"] == metrics["accuracy"]


def test_headline_keeps_only_defined_fractions():
    assert headline(score(*paired((False, 0.1), (False, float("nan"))))) == {"accuracy": 1.0}


tag_pairs = st.tuples(*[st.sampled_from(["O", "B-date", "I-date", "B-bank", "I-bank"])] * 2)


@quick
@given(st.lists(st.lists(tag_pairs, min_size=1, max_size=6), min_size=1))
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_slot_metrics_agree_with_seqeval(sentences):
    gold, found = ([[pair[side] for pair in tags] for tags in sentences] for side in (0, 1))
    rows = [
        Example("字" * len(tags), spans=tuple(Span(n, a, b + 1) for n, a, b in get_entities(tags)))
        for tags in gold
    ]
    predictions = [
        {"slots": [{"name": n, "start": a, "end": b + 1} for n, a, b in get_entities(tags)]}
        for tags in found
    ]
    metrics = strict_json(score(Examples("slots", rows), predictions))
    for name in ("f1", "precision", "recall"):
        theirs = getattr(seqeval, f"{name}_score")(gold, found, zero_division=0)
        assert (metrics[f"slot_{name}"] or 0) == pytest.approx(theirs)
    if metrics["per_slot"]:
        report = seqeval.classification_report(gold, found, output_dict=True, zero_division=0)
        for name, ours in metrics["per_slot"].items():
            assert ours["f1"] == pytest.approx(report[name]["f1-score"])
    assert "intent_accuracy" not in metrics


def test_a_sentence_needs_its_intent_and_all_its_slots():
    examples = Examples("slots", [Example("明天还款", "repay", spans=(Span("date", 0, 2),))] * 3)
    slot = {"name": "date", "start": 0, "end": 2, "confidence": 0.9}
    predictions = [
        {"label": "repay", "confidence": 0.9, "slots": [slot]},
        {"label": "borrow", "confidence": 0.5, "slots": [slot]},
        {"label": "repay", "confidence": 0.8, "slots": [{**slot, "end": 1}]},
    ]
    metrics = score(examples, predictions)
    assert metrics["intent_accuracy"] == metrics["slot_f1"] == pytest.approx(2 / 3)
    assert metrics["sentence_accuracy"] == pytest.approx(1 / 3)
    assert grade(examples, predictions).mistakes() == [2, 1]


def test_answers_are_ranked_and_refusals_counted():
    gold = [("A", None), ("B", None), ("Z", None), ("A", None), ("", None), ("A", "oos")]
    examples = Examples("faq", [Example("问", label, answer=answer) for answer, label in gold])
    predictions = [
        {"top_answers": ["A", "B", ""], "score": value, "match": value > 0.5}
        for value in (0.9, 0.8, 0.4, 0.4, 0.7, 0.1)
    ]
    metrics = strict_json(score(examples, predictions))
    assert headline(metrics) == pytest.approx(
        {
            "hit_at_1": 2 / 4,
            "hit_at_5": 3 / 4,
            "mrr": 2.5 / 4,
            "precision": 1 / 3,
            "coverage": 3 / 6,
            "out_of_scope_recall": 1 / 2,
        }
    )
    curve = [tuple(point.values()) for point in metrics["precision_coverage"]]
    assert curve[0] == (0.9, 1, 1 / 6)
    assert curve[-2:] == [(0.4, 2 / 5, 5 / 6), (0.1, 2 / 6, 1)]


def test_intervals_agree_with_scipy_and_with_the_standard_error_of_auc():
    random = np.random.default_rng(1)
    same = np.arange(400) % 2 == 0
    scores = 1 / (1 + np.exp(-random.normal(same - 0.5)))
    card = grade(*paired(*zip(same, scores, strict=True)))
    intervals, auc = card.intervals(), card.estimates()["auc"]
    wilson = binomtest(card.right.sum(), 400).proportion_ci(method="wilson")
    assert intervals["accuracy"] == pytest.approx(tuple(wilson))
    # Hanley and McNeil's formula, for 200 rows of each class.
    terms = auc / (2 - auc) + 2 * auc**2 / (1 + auc) - 2 * auc**2
    margin = 1.96 * np.sqrt(auc * (1 - auc) + 199 * terms) / 200
    assert intervals["auc"] == pytest.approx((auc - margin, auc + margin), abs=0.2 * margin)


def test_a_perfect_score_on_few_rows_is_not_called_certain():
    intervals = grade(*paired((True, 0.9), (False, 0.1))).intervals()
    assert intervals["accuracy"][0] < 0.5
    assert "auc" not in intervals


@pytest.mark.parametrize(
    ("task", "labels", "count", "message"),
    [
        ("classification", [], 0, "no rows"),
        ("classification", ["a"], 2, "2 predictions for 1 rows"),
        ("similarity", [None], 1, "no label"),
        ("slots", ["a", None], 2, "no intent"),
    ],
)
def test_rows_that_cannot_be_scored_are_refused(task, labels, count, message):
    examples = Examples(task, [Example("文本", label) for label in labels])
    with pytest.raises(UserError, match=message):
        score(examples, [{"label": "a", "confidence": 1.0, "slots": []}] * count)
