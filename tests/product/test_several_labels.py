"""Multi-label models and hierarchies, from a file to an export's answers."""

from dataclasses import replace
from pathlib import Path

import pytest

import tfshorttext
from tfshorttext.data.sample import load_sample
from tfshorttext.errors import UserError
from tfshorttext.workflows.trained_model import Model

CASES = Path(__file__).parents[1] / "data" / "cases"

pytestmark = pytest.mark.xdist_group("several labels")


@pytest.fixture(scope="module")
def trips(tmp_path_factory):
    return tfshorttext.train("fast", CASES / "ft-comma-multi.txt", out=tmp_path_factory.mktemp("m"))


def test_a_message_gets_each_of_its_labels_or_none(trips):
    texts = ["我想去兰州玩", "兰州下雨吗", "怎么还信用卡", ""]
    rows = trips.predict(texts)
    assert [set(row["labels"]) for row in rows] == [{"出行", "天气"}, {"天气"}, set(), set()]
    assert [row["out_of_scope"] for row in rows] == [False, False, True, True]
    assert all(len(row["scores"]) == len(row["labels"]) for row in rows)
    # Words that training never saw say nothing against a label.
    assert trips.predict("鄙人欲知兰州下雨吗")[0]["labels"] == ["天气"]
    # As on a server, which hands out no manifest.
    assert Model(trips.runner).task == "multilabel" and Model(trips.runner).labels == trips.labels


def test_a_refused_clause_gives_no_label(trips):
    texts = ["我不想去兰州玩", "我不想去玩了，兰州下雨吗", "兰州不下雨吗"]
    rows = trips.predict(texts)
    assert [row["labels"] for row in rows] == [[], ["天气"], ["天气"]]
    assert [trips.predict(text)[0]["labels"] for text in texts] == [row["labels"] for row in rows]


def test_the_commands_follow(trips, cli, tmp_path):
    (data := tmp_path / "a.csv").write_text(
        "text,label\n兰州下雨吗,天气|<b>\n找兰州的酒店,住宿\n", "utf-8"
    )
    report, mistakes = tmp_path / "r.html", tmp_path / "m.csv"
    _, (metrics,), _ = cli("evaluate", trips.path, data, "--report", report, "--mistakes", mistakes)
    assert (metrics["micro_f1"], metrics["exact_match"]) == (0.8, 0.5)
    assert "Micro F1" in (page := report.read_text("utf-8")) and "<b>" not in page
    assert "<b>; 天气,天气," in mistakes.read_text("utf-8")
    assert tfshorttext.compare(trips, trips, data)["decided_by"] == ["micro_f1", "exact_match"]
    (explained,) = tfshorttext.explain(trips, "帮我找兰州的酒店")
    assert explained["explanation"]["words"][0]["word"] in "帮我找的酒店"
    with pytest.raises(UserError, match="--replace"):
        tfshorttext.train("fast", CASES / "two_level.csv", out=trips.path.parent)


def test_a_student_network_learns_the_teachers_labels(trips, tmp_path):
    student, _ = tfshorttext.distill(
        trips.path, CASES / "ft-comma-multi.txt", out=tmp_path, copies=100, epochs=15, filters=32
    )
    rows = student.predict(["我想去成都玩两天", "帮我找成都的酒店"])
    assert [set(row["labels"]) for row in rows] == [{"出行", "天气"}, {"住宿"}]


def test_accurate_blends_an_encoder_with_fast_whatever_the_batch(encoders, tmp_path):
    settings = {"encoder": str(encoders["bert"]), "cascade": "on", "epochs": 8, "min_steps": 60}
    model = tfshorttext.train("accurate", CASES / "ft-comma-multi.txt", out=tmp_path, **settings)
    texts = ["我想去成都玩两天", "帮我找成都的酒店", "我不想去成都玩", ""]
    rows = model.predict(texts)
    assert [set(row["labels"]) for row in rows] == [{"出行", "天气"}, {"住宿"}, set(), set()]
    for text, row in zip(texts, rows, strict=True):
        assert model.predict(text)[0]["top_scores"] == pytest.approx(row["top_scores"], abs=1e-5)
    assert model.keras_model("first_stage").output["logits"].shape[1] == len(model.labels)


def test_a_slot_models_intents_can_be_several(trips, tmp_path):
    train = load_sample("slots").train
    rows = [
        replace(row, label=None, labels=("出行", "天气")[i % 2 :])
        for i, row in enumerate(train.rows)
    ]
    part = train.with_rows(rows[:40])
    model = tfshorttext.train(
        "fast",
        part,
        part,
        out=tmp_path,
        epochs=1,
        features="tokens",
        dilations="1",
        intent_model=str(trips.path),
    )
    (row,) = model.predict("我想去兰州玩")
    assert set(row["labels"]) == {"出行", "天气"} and "slots" in row
    assert "intent_micro_f1" in model.metrics and "with_intent" not in model.runner.signatures


def test_level_columns_give_answers_by_level(tmp_path):
    model = tfshorttext.train("fast", CASES / "two_level.csv", out=tmp_path, level_confidence=0.8)
    sure, vague = model.predict(["这个订单帮我退钱", "退"])
    assert sure["level_labels"] == ["售后", "售后##申请退款"] and sure["label"] == "售后##申请退款"
    assert vague["label"] == "售后" and vague["level_confidences"][1] < 0.8
    assert model.metrics["level_1_accuracy"] > model.metrics["level_2_accuracy"]
