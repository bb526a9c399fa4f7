"""`audit`, `suggest` and `predict --explain`, as their users call them."""

import json
import random
import shutil
import tracemalloc
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import tfshorttext
from tfshorttext import UserError
from tfshorttext.data.read.inputs import InputChunk
from tfshorttext.data.read.labelled import read_examples
from tfshorttext.data.sample import load_sample
from tfshorttext.tasks.inspection import meanings
from tfshorttext.workflows.known_rows import keep_examples
from tfshorttext.workflows.message_sample import sample_messages

SAMPLE = load_sample("classification")


def flipped(examples, rows):
    """The first rows, with every tenth label changed."""
    labels, draw = sorted({row.label for row in examples.rows}), random.Random(0)
    wrong = (
        replace(row, line=at, label=draw.choice([x for x in labels if x != row.label]))
        if at % 10 == 0
        else replace(row, line=at)
        for at, row in enumerate(examples.rows[:rows])
    )
    return examples.with_rows(wrong)


@pytest.mark.parametrize("task", ["classification", "similarity"])
def test_most_flipped_labels_lead_the_suspects(task):
    clean = load_sample(task).train
    examples = flipped(clean, len(clean))
    suspects = tfshorttext.audit(examples, encoder="none")["suspects"]
    scores = [row["score"] for row in suspects]
    assert scores == sorted(scores, reverse=True)
    found = [row for row in suspects[: len(examples) // 10] if row["line"] % 10 == 0]
    assert len(found) > 0.6 * len(examples) / 10
    assert np.mean([row["suggested"] == clean.rows[row["line"]].label for row in found]) > 0.8
    assert all(row["text"] == clean.rows[row["line"]].text for row in suspects)


def test_a_label_that_was_split_at_random_overlaps_and_its_merger_is_read_back(tmp_path):
    rows = [
        replace(row, label="loan2") if row.label == "loan" and at % 2 else row
        for at, row in enumerate(SAMPLE.train.rows)
        if row.label in ("loan", "wallet", "insurance")
    ]
    result = tfshorttext.audit(SAMPLE.train.with_rows(rows), tmp_path / "a.csv", encoder="none")
    assert [overlap["labels"] for overlap in result["overlaps"]] == [["loan", "loan2"]]
    table = pd.read_csv(tmp_path / "a.csv")
    table["label"] = table.suggested.fillna(table.label).replace("loan2", "loan")
    table.to_csv(tmp_path / "a.csv", index=False)
    assert len({row.label for row in read_examples(tmp_path / "a.csv").rows}) == 3


@pytest.mark.parametrize(
    "task, name", [("classification", "a.xlsx"), ("similarity", "a.csv"), ("slots", "a.xlsx")]
)
def test_the_audited_table_holds_every_row_as_it_was(task, name, tmp_path):
    examples = flipped(load_sample(task).train, 200)
    tfshorttext.audit(examples, tmp_path / name, encoder="none")
    back = read_examples(tmp_path / name)
    assert back.task == task and Counter(back.rows) == Counter(examples.rows)


def test_correct_mends_more_labels_than_it_breaks(tmp_path):
    examples, truth = flipped(SAMPLE.train, 700), {r.text: r.label for r in SAMPLE.train.rows}
    result = tfshorttext.audit(examples, tmp_path / "a.csv", encoder="none", correct=True)
    table = pd.read_csv(tmp_path / "a.csv")
    assert table.note.count() == result["likely_wrong"]
    assert (table.label != table.text.map(truth)).sum() < 45


def test_an_encoder_is_used_if_named_and_done_without_if_only_hoped_for(encoders, monkeypatch):
    examples = flipped(SAMPLE.train, 60)
    name = str(encoders["bert"])
    assert tfshorttext.audit(examples, encoder=name)["encoder"] == name
    monkeypatch.setitem(meanings.ENCODERS, "zh", "/no/such/folder")
    assert tfshorttext.audit(examples) == tfshorttext.audit(examples, encoder="none")
    with pytest.raises(UserError, match="could not be loaded"):
        tfshorttext.audit(examples, encoder="/no/such/folder")


def test_audit_refuses_what_it_cannot_judge_and_never_writes_over_its_input(cli, intents_file):
    before = intents_file.read_bytes()
    code, _, errors = cli("audit", intents_file, "--output", intents_file)
    assert code == 2 and "being read" in errors and intents_file.read_bytes() == before
    assert "--output" in cli("audit", intents_file, "--correct")[2]
    with pytest.raises(UserError, match="needs an intent"):
        tfshorttext.audit(load_sample("faq").train)
    with pytest.raises(UserError, match="two labels"):
        tfshorttext.audit(pd.DataFrame({"text": ["a b", "c d", "e f"], "label": "x"}))


def test_suggest_prefers_mistakes_skips_known_rows_and_counts_copies(trained):
    model, known = trained("fast"), SAMPLE.train.rows[0].text
    texts = [row.text for row in SAMPLE.test.rows] + [known, *["火星 Rover", "火星rover"] * 20]
    result = tfshorttext.suggest(model, pd.DataFrame({"text": texts}), 40, examples=SAMPLE.train)
    chosen = {row["text"]: row for row in result["suggestions"]}
    assert len(chosen) == 40 and result["known"] == 1 and chosen["火星 Rover"]["count"] == 40
    answers = model.predict_rows(SAMPLE.test.rows)
    wrong = {r.text: r.label != a["label"] for r, a in zip(SAMPLE.test.rows, answers, strict=True)}
    assert np.mean([wrong[t] for t in chosen if t in wrong]) > 2 * np.mean([*wrong.values()])


def test_a_new_topic_is_one_group_and_does_not_fill_the_suggestions(trained, tmp_path):
    new = [f"{a}机票改签{b}" for a in ("", "航班", "飞机", "国际") for b in ("", "退票", "选座")]
    logs = pd.DataFrame({"text": [row.text for row in SAMPLE.test.rows] + new})
    result = tfshorttext.suggest(trained("fast"), logs, 20, groups=tmp_path / "g.csv")
    group = result["groups"][0]
    assert "机票" in group["key_words"] and set(group["examples"]) <= set(new)
    assert 10 <= group["size"] <= 14
    assert 1 <= sum(row["text"] in new for row in result["suggestions"]) <= 4
    back = Counter(row.label for row in read_examples(tmp_path / "g.csv").rows)
    assert back[group["name"]] == group["size"]


@pytest.mark.parametrize("family", ["fast", "fast pairs", "slots", "faq"])
def test_every_task_suggests_a_table_for_its_training_and_explains(family, trained, tmp_path):
    model = trained(family)
    columns = model.handler.columns(load_sample(model.task).test.rows[:30])
    result = tfshorttext.suggest(model, pd.DataFrame(columns), 12, tmp_path / "s.xlsx")
    back = read_examples(tmp_path / "s.xlsx")
    first = model.inputs[0]
    assert back.task == model.task
    assert [row.text for row in back.rows] == [row[first] for row in result["suggestions"]]
    (row,) = tfshorttext.explain(model, *(texts[:1] for texts in columns.values()))
    words = row.pop("explanation")["words"]
    assert row == model.predict(*(texts[:1] for texts in columns.values()))[0]
    assert words[0]["weight"] > 0
    for word in words:
        assert word["word"] == columns[word["input"]][0][slice(*word["spans"][0])]


def test_a_long_log_is_sampled_in_bounded_memory_and_keeps_its_frequent_messages():
    def peak(chunks):
        def chunk(start):
            lines = list(range(start, start + 500))
            texts = ["often" if line % 50 == 0 else f"once {line}" for line in lines]
            return InputChunk({"text": texts}, lines=lines)

        tracemalloc.start()
        kept, lines = sample_messages(map(chunk, range(0, 500 * chunks, 500)), 200)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        counts = {message.texts[0]: message.count for message in kept}
        assert len(kept) == 200 and counts["often"] == lines // 50
        assert 0.4 < np.median([message.line for message in kept]) / lines < 0.6
        return used

    assert peak(40) < 1.5 * peak(4)


def test_removing_the_top_word_lowers_the_score_more_than_removing_a_random_one(trained):
    model, draw = trained("fast"), random.Random(0)
    texts = [row.text for row in SAMPLE.test.rows[:60]]
    answers = tfshorttext.explain(model, texts)

    def mean_fall(choose):
        words = [choose(answer["explanation"]["words"])["word"] for answer in answers]
        after = model.predict([t.replace(w, "") for t, w in zip(texts, words, strict=True)])
        scores = [dict(zip(row["top_labels"], row["top_scores"], strict=True)) for row in after]
        pairs = zip(answers, scores, strict=True)
        return np.mean([a["top_scores"][0] - s.get(a["top_labels"][0], 0) for a, s in pairs])

    assert mean_fall(lambda words: words[0]) > 2 * mean_fall(draw.choice) > 0


def test_examples_come_from_a_named_file_or_from_an_export_that_kept_them(
    trained, cli, intents_file, tmp_path
):
    model, row = trained("fast"), SAMPLE.train.rows[0]

    def nearest(*arguments):
        return cli("predict", *arguments, row.text, "--explain")[1][0]["explanation"]["nearest"]

    assert nearest(model.path) == []
    named = nearest(model.path, "--examples", intents_file)
    assert named[0] == {"text": row.text, "label": row.label, "similarity": pytest.approx(1, 1e-4)}
    copy = shutil.copytree(model.path, tmp_path / "1")
    keep_examples(copy, SAMPLE.train)
    assert nearest(copy) == named
    (copy / "assets.extra/examples.json").write_text(json.dumps([{"texts": 1}]))
    assert "examples.json" in cli("predict", copy, "你好", "--explain")[2]


def test_a_flag_has_a_reason(trained):
    texts = ["", "😀😀", "信用卡怎么挂失"]
    reasons = [row["explanation"]["reason"] for row in tfshorttext.explain(trained("fast"), texts)]
    assert reasons == ["The message has no words.", "The model knows none of its words.", None]
