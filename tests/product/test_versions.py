"""A new version takes over from the live one only if it works and is what the user meant."""

import shutil
import threading
from dataclasses import replace

import pandas as pd
import pytest

import tfshorttext
from tfshorttext.data.sample import load_sample
from tfshorttext.export.manifest import read_manifest
from tfshorttext.export.versions import list_versions
from tfshorttext.tasks.slots.stored import added_words, carry_words, lexicon_names
from tfshorttext.training.locks import locked

INTENTS, ENTRIES = load_sample("classification"), load_sample("faq").train
LABELS = sorted({row.label for row in INTENTS.train.rows} - {"oos"})


@pytest.fixture
def live(trained, tmp_path):
    """`live(family)` is a model's folder with that family as its version 1."""
    return lambda family: shutil.copytree(trained(family).path, tmp_path / family / "1").parent


def save(path, rows, **columns):
    columns = columns or {"text": "text", "label": "label"}
    table = {name: [getattr(row, field) for row in rows] for name, field in columns.items()}
    pd.DataFrame(table).to_csv(path, index=False)
    return path


def test_another_task_or_other_labels_need_replace(live, cli, tmp_path):
    out = live("fast")
    rows = [replace(r, label=r.label if r.label == "card" else "其他") for r in INTENTS.train.rows]
    files = save(tmp_path / "a.csv", rows[::12]), save(tmp_path / "b.csv", rows[1::12])
    other = ["--train", files[0], "--train", files[1], "--epochs", 1]
    row = '{"text": "去北京", "entities": [[1, 3, "city"]]}\n'
    (tmp_path / "slots.jsonl").write_text(row + row.replace("北京", "上海"), "utf-8")
    for command, message in [
        (["train", "fast", "--task", "similarity"], "is for classification, and this is for sim"),
        (["faq", "--model", "fast"], "this is for faq"),
        (["train", "fast", *other], "Labels added (1): 其他"),
        (["distill", live("slots"), "--train", tmp_path / "slots.jsonl"], "this is for slots"),
    ]:
        code, _, errors = cli(*command, "--out", out)
        assert code == 2 and message in errors and "--replace" in errors and "Epoch" not in errors
    assert [path.name for path in out.iterdir()] == ["1"]

    code, (result,), errors = cli("train", "fast", *other, "--out", out, "--replace")
    assert (code, result["path"]) == (0, str(out / "2")) and "Labels added (1): 其他" in errors
    assert f"Labels removed ({len(LABELS) - 1}): account, bill" in errors
    sources = read_manifest(out / "2")["data"]["train"]["source"]
    assert sorted(sources.split(", ")) == ["a.csv", "b.csv"]


def test_an_update_with_the_wrong_file_is_refused_and_edits_are_listed(live, cli, tmp_path):
    out, file, first = live("faq"), tmp_path / "kb.csv", ENTRIES.rows[0]
    added = [replace(first, text="火星上有网点吗", answer="还没有")]

    def update(rows, *options):
        save(file, rows, question="text", answer="answer")
        return cli("faq", file, "--update", "--out", out, *options)

    code, _, errors = update(added)
    assert code == 2 and "--replace" in errors and list_versions(out) == [out / "1"]

    reworded = [
        replace(r, answer=f"{r.answer}！") for r in ENTRIES.rows if r.answer != first.answer
    ]
    code, (result,), errors = update(reworded + added)
    assert "Entries added (1): 火星上有网点吗" in errors and "Entries removed (1): " in errors
    assert f"Entries changed ({len({row.answer for row in reworded})})" in errors
    assert (code, result["metrics"], result["weakest"]) == (0, {}, None)
    assert update(added, "--replace")[1][0]["path"] == str(out / "3")


@pytest.mark.parametrize(
    "file",
    [
        "saved_model.pb",
        "variables/variables.data-00000-of-00001",
        "assets.extra/network.keras.json",
        "assets.extra/tf_serving_warmup_requests",
    ],
)
def test_a_damaged_export_is_not_revised(live, file):
    out = live("slots")
    content = (out / "1" / file).read_bytes()
    (out / "1" / file).write_bytes(content[: len(content) // 2 + 1])
    with pytest.raises(tfshorttext.UserError, match="slots/1 is damaged"):
        tfshorttext.add_words(out, "bank", "魑魅行")
    assert [path.name for path in out.iterdir()] == ["1"]


def test_a_revision_waits_for_a_retrain_and_builds_on_it(live, trained, caplog):
    out = live("slots")
    caplog.set_level("INFO", "tfshorttext")
    adding = threading.Thread(target=tfshorttext.add_words, args=(out, "bank", "魑魅行"))
    with locked(out):
        adding.start()
        while "Waiting for another command" not in caplog.text:
            adding.join(0.01)
            assert adding.is_alive()
        shutil.copytree(trained("encoder slots").path, out / "2")
    adding.join()
    assert read_manifest(out / "3")["model"] == "accurate"
    assert added_words(out / "3") == {"bank": ["魑魅行"]} and "bank" in lexicon_names(out)


def test_only_if_better(live, cli, tmp_path, intents_file):
    out, rows = live("fast"), INTENTS.train.rows
    shuffled = [replace(row, label=LABELS[at % len(LABELS)]) for at, row in enumerate(rows[::3])]
    command = ["train", "fast", "--only-if-better", "--epochs", 2, "--out", out, "--train"]
    for unfair in ([], ["--test", intents_file]):
        code, _, errors = cli(*command, intents_file, *unfair)
        assert code == 2 and "--test FILE" in errors and "Epoch" not in errors

    test = ["--test", save(tmp_path / "test.csv", INTENTS.test.rows)]
    code, (bad,), _ = cli(*command, save(tmp_path / "bad.csv", shuffled), *test)
    assert (code, bad["path"], list_versions(out)) == (1, str(out / "unpublished/1"), [out / "1"])
    assert bad["verdict"]["old"] == tfshorttext.load(out).evaluate(test[1])["accuracy"]
    assert bad["verdict"]["new"] == bad["metrics"]["accuracy"] < bad["verdict"]["old"]

    shutil.move(bad["path"], out / "2")
    code, (good,), _ = cli(*command, intents_file, *test)
    assert (code, good["path"], good["verdict"]["against"]) == (0, str(out / "3"), "2")


def test_words_that_a_classifier_cannot_take_are_named(live, caplog):
    out = live("slots")
    tfshorttext.add_words(out, "bank", "魑魅行")
    assert carry_words(out / "2", live("fast") / "1") == {}
    assert f"(魑魅行). They are still in {out / '2'}" in caplog.text
