import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax

import tfshorttext
from tfshorttext.data.sample import load_sample
from tfshorttext.tasks.classification.confidence import WITH_A_NETWORK, Confidence
from tfshorttext.tasks.classification.scope import SIGNS
from tfshorttext.tasks.metrics.curves import calibration_error

SAMPLE = load_sample("classification")


@pytest.mark.parametrize(("family", "least"), [("fast", 0.65), ("albert", 0.2), ("bert", 0.2)])
def test_it_learns(trained, family, least):
    assert trained(family).metrics["accuracy"] > least


@pytest.mark.parametrize("family", ["fast", "answers", "albert", "bert"])
def test_empty_and_unreadable_texts_are_out_of_scope(trained, family):
    assert all(row["out_of_scope"] for row in trained(family).predict(["", "  ", "ꙮꙮꙮ"]))


def test_it_serves_with_or_without_an_answer(trained):
    metrics = trained("answers").metrics
    assert metrics["accuracy_with_answers"] > metrics["accuracy"] + 0.1


def test_an_unseen_label_is_an_error_and_is_named(trained):
    model = trained("fast")
    (answer,) = model.predict("信用卡丢了怎么挂失")
    rows = pd.DataFrame(
        {"text": ["信用卡丢了怎么挂失", "你好"], "label": [answer["label"], "新意图"]}
    )
    evaluation = model.evaluate(rows)
    assert (evaluation["accuracy"], evaluation["unseen_labels"]) == (0.5, ["新意图"])


def test_ten_examples_a_class_and_a_class_of_one(tmp_path):
    frame = pd.DataFrame(
        [(row.text, row.label) for row in SAMPLE.train.rows], columns=["text", "label"]
    )
    few = frame[frame.label != "oos"].groupby("label").head(10)
    lone = pd.DataFrame({"text": ["帮我订一张去拉萨的火车票"], "label": ["007"]})
    model = tfshorttext.train("fast", pd.concat([few, lone]), out=tmp_path)
    assert model.predict("订去拉萨的火车票")[0]["label"] == "007"
    assert model.evaluate(few)["accuracy"] > 0.9


def overconfident_outputs(rng, rows):
    """Logits three times too sharp for the labels that are drawn from them."""
    logits = rng.normal(0, 2, (rows, 4)).astype(np.float32)
    gold = np.array([rng.choice(4, p=p / p.sum()) for p in softmax(logits.astype(float), axis=1)])
    signs = rng.normal(1, 0.3, (rows, len(SIGNS))).astype(np.float32)
    return {"logits": 3 * logits, "signs": signs, "stray_signs": signs}, gold


def test_confidence_is_calibrated_and_flags_few_right_answers():
    rng, labels = np.random.default_rng(0), list("abcd")
    (dev, dev_gold), (test, gold) = (overconfident_outputs(rng, 4000) for _ in range(2))
    confidence = Confidence(labels, WITH_A_NETWORK)
    confidence.fit(dev, dev_gold, np.zeros(4000, bool), false_alarms=0.05)
    answers = confidence.answer(confidence.judge(test["logits"], test["signs"], True))
    right = answers["label"].numpy().astype(str) == np.array(labels)[gold]
    assert calibration_error(softmax(test["logits"], axis=1).max(axis=1), right) > 0.1
    assert calibration_error(answers["confidence"].numpy(), right) < 0.03
    assert answers["out_of_scope"].numpy()[right].mean() == pytest.approx(0.05, abs=0.02)


def test_a_rare_label_need_not_fit_as_well_as_the_others():
    rng, gold = np.random.default_rng(0), np.repeat([0, 1], [990, 10])
    signs = rng.normal(1, 0.3, (1000, len(SIGNS))).astype(np.float32)
    logits = np.eye(2, dtype=np.float32)[gold]
    confidence = Confidence(["usual", "rare"], WITH_A_NETWORK)
    held = {"logits": logits, "signs": signs, "stray_signs": signs}
    confidence.fit(held, gold, np.zeros(1000, bool), false_alarms=0.05)
    usual, rare = (
        confidence.judge(logits[[row] * 1000], signs - 0.1, True).out_of_scope.numpy().mean()
        for row in (0, -1)
    )
    assert 0 < rare < usual / 3
