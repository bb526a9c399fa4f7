import keras
import numpy as np
import pandas as pd
import pytest
import tensorflow as tf

import tfshorttext
from tfshorttext.data.examples import Example, Examples
from tfshorttext.data.sample import load_sample
from tfshorttext.models import fast_matcher, lbma, siamese
from tfshorttext.models.pairs import PairSizes
from tfshorttext.tasks.similarity.decision import Decision, Labelled
from tfshorttext.tasks.similarity.fitting import out_of_fold
from tfshorttext.tasks.similarity.settings import SimilaritySettings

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


def test_a_pairs_answer_from_a_cascade_does_not_depend_on_its_batch(trained):
    model = trained("cross-encoder")
    together = [row["score"] for row in model.predict(PAIRS)]
    alone = [model.predict([pair])[0]["score"] for pair in PAIRS]
    np.testing.assert_allclose(alone, together, atol=1e-4)
    assert model.manifest["settings"]["cascade"] == "auto"


def test_cross_validation_scores_each_fold():
    rows = load_sample("similarity").train.rows[:200]
    frame = pd.DataFrame(
        [(r.text, r.text_b, r.label) for r in rows], columns=["text_a", "text_b", "label"]
    )
    result = tfshorttext.cross_validate("lexical-svm", frame, folds=2)
    first, second = (fold["auc"] for fold in result["folds"])
    assert first != second
    assert result["metrics"]["auc"] == pytest.approx((first + second) / 2)


def test_a_changed_meaning_is_no_match_and_a_changed_wording_is(matcher):
    changed = [
        ("我想还款", "我不想还款"),
        ("怎么提高额度", "怎么降低额度"),
        ("张三转给李四", "李四转给张三"),
        ("分3期还款", "分12期还款"),
        ("怎么修改头像", "怎么修改签名"),
        ("flights from Oslo to Rome", "flights from Rome to Oslo"),
        ("C++", "C#"),
    ]
    same = [("借1000元", "借一千元"), ("无法支付", "付不了款"), ("A和B哪个好", "B和A哪个好")]
    matches = [row["match"] for row in matcher.predict(changed + same)]
    assert matches == [False] * len(changed) + [True] * len(same)


def test_blank_texts_and_texts_that_differ_past_the_cut_do_not_match(matcher):
    long = "怎么还款" * 40
    rows = matcher.predict([("", ""), (" ", " "), (long + "可以", long + "不行"), (long, long)])
    assert [row["score"] for row in rows] == [0, 0, 0, 1]


def train_on(rows, folder, model, **settings):
    return tfshorttext.train(model, Examples("similarity", rows), out=folder, **settings)


def test_the_paper_recipe_in_float16_with_texts_that_cleaning_empties(tmp_path):
    rows = load_sample("similarity").train.rows[:150]
    rows += [Example("？！" + "。" * i, str(i % 2), text_b=rows[i].text) for i in range(20)]
    small = {"embedding_dim": 8, "units": 8, "epochs": 2, "correct_typos": False, "vectors": ""}
    model = train_on(rows, tmp_path, "lbma", recipe="paper", precision="mixed_float16", **small)
    assert all(np.isfinite(epoch["loss"]) for epoch in model.manifest["history"])
    # cuDNN refuses a row that is all padding.
    assert all(model.features([("？", "")])[name].any() for name in ("ids_a", "ids_b"))
    assert not model.manifest["settings"]["word_evidence"]
    assert [row["score"] for row in model.predict([("C++", "C#"), ("C#", "C#")])] == [0, 1]
    assert list(model.manifest["metrics"]) == ["held-out"]


@pytest.mark.parametrize("module", [lbma, fast_matcher, siamese])
def test_float16_gradients_are_finite_where_a_text_is_one_unknown_token(module):
    previous = keras.config.dtype_policy()
    keras.config.set_dtype_policy("mixed_float16")
    try:
        network = module.build(module.Settings(), PairSizes(vocabulary=4))
    finally:
        keras.config.set_dtype_policy(previous)
    ids = {"ids_a": [[1, 0], [1, 0]], "ids_b": [[2, 3], [1, 0]]}
    inputs = {name: tf.constant(ids.get(name, [[0, 0], [0, 0]])) for name in network.input}
    with tf.GradientTape() as tape:
        logits = network(inputs, training=True)["logits"]
    gradients = [own for own in tape.gradient(logits, network.trainable_weights) if own is not None]
    assert np.isfinite(logits).all() and np.isfinite(tf.linalg.global_norm(gradients))


def test_reported_scores_gain_nothing_from_memorising_dev():
    """The labels are noise, and there are enough inputs for a fit to learn them by heart."""
    rng, count = np.random.default_rng(0), 120
    flags = {name: np.zeros(count, bool) for name in ("identical", "unjudged")}
    inputs = rng.normal(size=(count, 200)).astype(np.float32)
    columns = {"svm": inputs, "clues": inputs, "logits": 0 * inputs[:, :1], "overlap": inputs[:, 0]}
    dev = Labelled(columns | flags | {"readable": np.ones(count, bool)}, np.arange(count) % 2 == 0)

    def decide(rows):
        return Decision(SimilaritySettings(fusion="stacked"), rows, rows, seed=0)

    fitted = decide(dev)(dev.columns)["match"].numpy()
    held_out = [row["match"] for row in out_of_fold(decide, dev)]
    assert np.mean(fitted == dev.same) > 0.9 and np.mean(held_out == dev.same) < 0.65


def test_a_sentence_encoder_is_exported_as_evidence(encoders, tmp_path):
    rows, folder = load_sample("similarity").train.rows[:60], str(encoders["bert"])
    settings = {"encoder": folder, "sentence_encoder": folder, "cascade": "on", "epochs": 1}
    model = train_on(rows, tmp_path, "accurate", **settings)
    assert model.manifest["helpers"]["partner"]["model"] == "fast"
    assert model.manifest["helpers"]["sentences"]["model"] == folder
    assert "vector" in model.keras_model("sentences").output
    forward, backward = model.predict([PAIRS[0], PAIRS[0][::-1]])
    assert forward["score"] == pytest.approx(backward["score"], abs=1e-4)


@pytest.mark.parametrize("family", ["fast pairs", "faq"])
def test_the_threshold_is_recorded_and_served(trained, family):
    model = trained(family)
    (served,) = model.runner.run(dict.fromkeys(model.inputs, [""]), "threshold")["threshold"]
    assert served == pytest.approx(model.manifest["threshold"])
    answers = model.predict_rows(load_sample(model.task).test.rows[:80])
    assert all(row["match"] == (row["score"] >= served) for row in answers)
