import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

import tfshorttext
from tfshorttext.cli.main import main
from tfshorttext.data.read.labelled import read_examples
from tfshorttext.data.sample import load_sample
from tfshorttext.tasks.metrics.paired import differences
from tfshorttext.tasks.metrics.scorecard import Scorecard


@pytest.fixture
def quickly(monkeypatch):
    monkeypatch.setattr("tfshorttext.tasks.metrics.paired.RESAMPLES", 20)


def card(right):
    return Scorecard(
        right, right * 1.0, lambda at: {"accuracy": right[at], "mean": right[at].mean()}, {}
    )


def cards(fixed, broken, rows):
    old, new = np.arange(rows) % 5 > 0, np.arange(rows) % 5 > 0
    old[:fixed], new[:fixed] = False, True
    old[fixed : fixed + broken], new[fixed : fixed + broken] = True, False
    return card(old), card(new)


@pytest.mark.parametrize(("fixed", "broken"), [(0, 0), (0, 4), (0, 6), (5, 10), (5, 18), (30, 10)])
def test_the_interval_agrees_with_mcnemars_exact_test(quickly, fixed, broken):
    found = differences(*cards(fixed, broken, 300))["accuracy"]
    low, high = found["interval"]
    exact = binomtest(fixed, fixed + broken).pvalue if broken else 1
    assert (not low <= 0 <= high) == (exact < 0.05)
    assert found["difference"] == pytest.approx((fixed - broken) / 300)


def test_resampled_intervals_are_paired():
    low, high = differences(*cards(20, 40, 2000))["mean"]["interval"]
    assert (high - low) / 2 == pytest.approx(1.96 * 60**0.5 / 2000, rel=0.15)


@pytest.mark.parametrize(
    ("families", "metric"),
    [
        (("fast", "albert"), "accuracy"),
        (("lbma", "fast pairs"), "accuracy"),
        (("slots", "encoder slots"), "sentence_accuracy"),
        (("faq", "reranked faq"), "rows_right"),
    ],
)
def test_every_task_and_train_reads_the_changed_rows_back(
    trained, quickly, tmp_path, families, metric
):
    old, new = map(trained, families)
    test, file = load_sample(old.task).test, tmp_path / "changed.xlsx"
    result = tfshorttext.compare(old, new, test, output=file)
    main_metric = result["decided_by"][0]
    scores = result["metrics"][main_metric]
    assert (scores["old"], scores["new"]) == (old.metrics[main_metric], new.metrics[main_metric])
    gain = len(result["fixed"]) - len(result["broken"])
    assert result["metrics"][metric]["difference"] == pytest.approx(gain / len(test))
    changed = result["broken"] + result["fixed"]
    assert list(pd.read_excel(file)[old.inputs[0]]) == [row[old.inputs[0]] for row in changed]
    again = read_examples(file)
    assert (again.task, len(again)) == (old.task, len(changed))
    assert {replace(row, answer=row.answer or None) for row in again.rows} <= set(test.rows)


def test_the_exit_code_gates_a_release(trained, quickly, cli, capsys, tmp_path, intents_file):
    good, weak = trained("fast").path, trained("albert").path
    code, (result,), _ = cli("compare", good, weak, intents_file)
    assert (code, result["worse"], result["better"]) == (1, True, False)
    row, table = result["broken"][0], pd.read_csv(intents_file, encoding="gb18030")
    assert [row["text"], row["label"]] == list(table.iloc[row["line"] - 2])
    assert row["old"]["label"] == row["label"] != row["new"]["label"]
    assert result["worse_classes"][0]["new"] < result["worse_classes"][0]["old"]

    main(["compare", str(weak), str(good), str(intents_file)])
    assert "better than the old one" in capsys.readouterr().out
    code, (same,), _ = cli("compare", good, good, intents_file)
    assert (code, same["fixed"], same["broken"], same["better"]) == (0, [], [], False)

    own = shutil.copy(intents_file, tmp_path / "own.csv")
    assert "another name" in cli("compare", good, weak, own, "--output", own)[2]
    assert own.read_bytes() == intents_file.read_bytes()
    assert "is for classification" in cli("compare", good, trained("faq").path, own)[2]


def test_a_model_that_flags_every_row_does_not_pass_unnoticed(trained, quickly, caplog):
    old, test = trained("fast"), load_sample("classification").test
    new = tfshorttext.Model(old.runner, old.path, old.manifest)
    new.predict_rows = lambda rows: [own | {"out_of_scope": True} for own in old.predict_rows(rows)]
    assert tfshorttext.compare(old, new, test)["worse"] and "flags" not in caplog.text
    inside = test.with_rows(row for row in test.rows if row.label != "oos")
    assert not tfshorttext.compare(old, new, inside)["worse"]
    assert f"flags {len(inside)} of these rows" in caplog.text
