import numpy as np
import pandas as pd
import pytest

import tfshorttext
from tfshorttext.data.sample import load_sample

PAIRS = [(row.text, row.text_b) for row in load_sample("similarity").test.rows[:40]]


@pytest.fixture(params=["lbma", "fast pairs", "cross-encoder"])
def matcher(request, trained):
    return trained(request.param)


def test_order_does_not_matter(matcher):
    forward, backward = (
        [row["score"] for row in matcher.predict(pairs)]
        for pairs in (PAIRS, [(b, a) for a, b in PAIRS])
    )
    np.testing.assert_allclose(forward, backward, atol=1e-4)
    assert np.std(forward) > 0


def test_a_sentence_matches_itself(matcher):
    texts = [a for a, _ in PAIRS] + ["魑魅魍魉", "😀"]
    assert all(row["match"] for row in matcher.predict(texts, texts))


def test_unrelated_unknown_words_do_not_match(matcher):
    assert not any(
        row["match"] for row in matcher.predict([("魑魅魍魉", "饕餮貔貅"), ("", "还款")])
    )


@pytest.mark.parametrize("family", ["lbma", "fast pairs"])
def test_it_learns(trained, family):
    assert trained(family).metrics["auc"] > 0.68


def test_a_partner_carries_an_encoder_that_knows_nothing(trained):
    model = trained("cross-encoder")
    assert {epoch["stage"] for epoch in model.manifest["history"]} == {"partner", "matcher"}
    alone = max(e["dev_score"] for e in model.manifest["history"] if e["stage"] == "matcher")
    assert model.metrics["auc"] > max(alone, 0.68)
    assert set(model.keras_model("partner").input) < set(model.features(PAIRS))


def test_cross_validation_scores_each_fold():
    rows = load_sample("similarity").train.rows[:200]
    frame = pd.DataFrame(
        [(r.text, r.text_b, r.label) for r in rows], columns=["text_a", "text_b", "label"]
    )
    result = tfshorttext.cross_validate("lexical-svm", frame, folds=2)
    first, second = (fold["auc"] for fold in result["folds"])
    assert first != second
    assert result["metrics"]["auc"] == pytest.approx((first + second) / 2)
