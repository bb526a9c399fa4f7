"""Intents from few rows: every row is learnt, and a message that fits no label is flagged."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import tensorflow as tf
from scipy import sparse
from sklearn.linear_model import LogisticRegression

import tfshorttext
from tfshorttext.data.examples import Example, Examples, Splits
from tfshorttext.data.read import read_examples
from tfshorttext.export.unsaved import PipelineRunner
from tfshorttext.models import linear_classifier
from tfshorttext.models.registry import find_model
from tfshorttext.tasks.classification.counting import count_ids, rarities, unit_rows
from tfshorttext.tasks.classification.few_rows import read_few_rows
from tfshorttext.tasks.classification.method import choose_method
from tfshorttext.tasks.classification.regression import Rows, logits_of, regress
from tfshorttext.tasks.planning import plan_job
from tfshorttext.tasks.rare_labels import rare_offsets
from tfshorttext.tasks.settings import resolve
from tfshorttext.text.sound_alikes import SoundAlikes
from tfshorttext.workflows.runs import fit_model

CASES = Path(__file__).with_name("cases")
ASKED = pd.read_csv(CASES / "shop_intents_asked.csv")
pytestmark = pytest.mark.xdist_group("few rows")


def unsaved(train, model="fast", **settings):
    chosen = resolve(find_model(model, "classification"), "default", settings)
    with tempfile.TemporaryDirectory() as folder:
        pipeline, record, _ = fit_model(chosen, Splits(train), Path(folder))
    return tfshorttext.Model(PipelineRunner(pipeline), manifest=record)


def decisions(model, texts):
    return ["oos" if row["out_of_scope"] else row["label"] for row in model.predict(list(texts))]


def right_by_kind(model):
    given = decisions(model, ASKED.text)
    right = [got in wanted.split("+") for got, wanted in zip(given, ASKED.expected, strict=True)]
    return ASKED.assign(right=right).groupby("kind").right.mean()


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return tfshorttext.train("fast", CASES / "shop_intents.xlsx", out=tmp_path_factory.mktemp("s"))


def test_every_row_is_learnt_and_scored_out_of_fold(shop):
    rows, manifest = read_examples(CASES / "shop_intents.xlsx"), shop.manifest
    assert {part: own["rows"] for part, own in manifest["data"].items()} == dict.fromkeys(
        ("train", "cross-validation"), len(rows)
    )
    low, high = manifest["intervals"]["cross-validation"]["accuracy"]
    assert 0.6 < low < shop.metrics["accuracy"] < high < shop.evaluate(rows)["accuracy"]
    assert manifest["weakest"][1] < shop.metrics["accuracy"]
    assert manifest["settings"]["method"] == "linear" and "epochs" not in manifest["settings"]


def test_refusals_are_not_requests_but_complaints_and_courtesies_are(shop):
    texts = [
        "不用开发票了",
        "先别发货",
        "不退货，我只想换一件",
        "不好意思，我要退款",
        "怎么还不发货",
    ]
    assert decisions(shop, texts) == ["oos", "oos", "换货", "申请退款", "催发货"]
    assert [decisions(shop, [text])[0] for text in texts] == decisions(shop, texts)


def test_a_greeting_or_an_id_does_not_change_the_answer(shop):
    plain, wrapped = shop.predict(["快递到哪了", "您好，快递到哪了 YT8812345678，谢谢🙏"])
    assert wrapped == plain


def test_every_word_of_a_trimmed_row_has_an_id(tmp_path):
    """Otherwise the id for unknown words counts as seen, and every topic seems familiar."""
    rows = [Example("order 12345678 is late", "track"), Example("money back", "refund")]
    settings = resolve(find_model("fast", "classification"), "default", {})
    job = plan_job(settings, Splits(Examples("classification", rows)), tmp_path)
    features, _, _, seen, _ = read_few_rows(job, "en", job.texts, [])
    assert 0 < seen["words"].max() < features.words.ngrams.size


def test_the_default_model_on_the_shop_cases(hub_file):
    hub_file("google-bert/bert-base-chinese", "model.safetensors")
    right = right_by_kind(unsaved(read_examples(CASES / "shop_intents.xlsx"), "accurate"))
    assert right.drop("plain").min() >= 0.8 and right["plain"] >= 0.7


def test_rows_from_one_template_do_not_make_the_threshold_too_high():
    model = unsaved(read_examples(CASES / "templated.tsv"))
    asked = (CASES / "templated_asked.txt").read_text("utf-8").split()
    assert "oos" not in decisions(model, asked)
    assert decisions(model, ["怎么还信用卡", "打印机没墨了"]) == ["oos", "oos"]


def test_one_row_a_label_in_english_with_a_typo():
    labels = {"where is my parcel": "track_order", "i want my money back": "refund"}
    model = unsaved(Examples("classification", [Example(*pair) for pair in labels.items()]))
    assert [row["label"] for row in model.predict(["parcell", "refnd or refund"])] == [
        *labels.values()
    ]


@pytest.mark.parametrize(
    ("rows", "labels", "named", "method"),
    [
        (1000, 2, {}, "linear"),
        (1001, 2, {}, "network"),
        (3000, 100, {}, "linear"),
        (3001, 100, {}, "network"),
        (50, 2, {"epochs": 3}, "network"),
        (50, 2, {"seed": 3, "encoder": "mine"}, "linear"),
        (2000, 2, {"method": "linear"}, "linear"),
    ],
)
def test_the_method_follows_the_data_and_the_named_settings(rows, labels, named, method):
    train = Examples("classification", [Example(str(n), str(n % labels)) for n in range(rows)])
    settings = resolve(find_model("accurate", "classification"), "default", named)
    assert choose_method(settings, train, "en").model.method == method


@pytest.mark.parametrize("labels", [2, 4])
def test_the_regression_is_scikit_learns_and_the_network_repeats_it(labels):
    rng = np.random.default_rng(labels)
    ids, gold = rng.integers(0, 30, (40, 3, 2), np.int32), np.arange(40) % labels
    rows = Rows(count_ids(ids, 30), np.zeros((40, 0), np.float32))
    weights = regress(rows, gold, np.ones(40), np.ones(30, np.float32), labels, 5.0)
    logits = logits_of(rows, weights)

    scaled = sparse.csr_matrix(unit_rows(rows.counts, rarities(rows.counts)))
    expected = LogisticRegression(C=5.0, fit_intercept=False).fit(scaled, gold)
    np.testing.assert_allclose(tf.nn.softmax(logits), expected.predict_proba(scaled), atol=0.02)
    network = linear_classifier.build(weights, 2, None)
    np.testing.assert_allclose(network({"ngrams": ids})["logits"], logits, atol=1e-5)


def test_a_direction_in_which_a_labels_rows_vary_counts_for_less():
    """Dimension 1 tells the labels apart as well as dimension 0 does, but for its noise."""
    rng, gold = np.random.default_rng(0), np.arange(20) % 2
    vectors = rng.normal(0, 0.02, (20, 64)).astype(np.float32)
    vectors[:, :2] += gold[:, None]
    vectors[:, 1] += np.tile([0.5, 0.5, -0.5, -0.5], 5)
    rows = Rows(sparse.csr_array((20, 2), dtype=np.float32), vectors)
    steady, noisy = regress(rows, gold, np.ones(20), np.ones(2), 2, 0.01).by_dimension[:2, 1]
    assert steady > 1.5 * noisy > 0


def test_a_rare_label_takes_a_small_share_of_the_others_rows():
    gold, held_gold = np.repeat([0, 1], [990, 10]), np.zeros(2000, int)
    logits = np.c_[np.random.default_rng(0).normal(12, 2, 2000), np.zeros(2000)]
    taken = (logits + rare_offsets(gold, logits, held_gold)).argmax(axis=1).mean()
    assert taken == pytest.approx(0.02, abs=0.002)
    assert not rare_offsets(np.repeat([0, 1], [700, 300]), logits, held_gold).any()


def test_pinyin_and_typos_are_read_as_the_training_texts_words():
    read = SoundAlikes(["快递到哪了", "查快递", "快递太慢", "我的vip会员", "用nike鞋", "你可以"])
    wanted = {
        "kuaidi到哪了": "快递到哪了",
        "cha Kuai Di": "查快递",
        "快弟太慢": "快递太慢",
        "快弟弟": "快弟弟",
        "nike的vip": "nike的vip",
        "kuai": "kuai",
        "di": "di",
        "": "",
    }
    assert [t.decode().strip() for t in read(tf.constant(list(wanted))).numpy()] == [
        *wanted.values()
    ]
