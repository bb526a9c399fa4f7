import json
import os

import pandas as pd
import pytest

from tfshorttext.cli.main import main
from tfshorttext.data.examples import Examples
from tfshorttext.data.sample import load_sample
from tfshorttext.models.registry import MODELS


def test_help_and_check_do_not_import_tensorflow(launch, intents_file):
    for arguments in (["--help"], ["check", intents_file]):
        process = launch(*arguments, module=("-X", "importtime", "-m", "tfshorttext"))
        output, imports = process.communicate()
        assert process.returncode == 0 and output
        assert "tfshorttext.cli" in imports and "tensorflow" not in imports


def test_models_lists_every_model_and_shows_settings(cli):
    assert len(cli("models")[1][0]) == len(MODELS)
    assert cli("models", "lbma")[1][0]["similarity"]["paper"]["batch_size"] == 512


def test_predict_keeps_the_users_columns_and_order(trained, cli, tmp_path):
    model, texts = trained("fast"), ["信用卡丢了怎么办呢", "=1+1", "还款"]
    pd.DataFrame({"编号": ["007", "NA", "3"], "问题": texts}).to_csv(
        tmp_path / "in.csv", index=False
    )
    files = ["--input", tmp_path / "in.csv", "--output", tmp_path / "out.xlsx"]
    code, rows, _ = cli("predict", model.path.parent, *files)
    written = pd.read_excel(tmp_path / "out.xlsx", dtype=str, keep_default_na=False)
    assert code == 0 and (list(written["编号"]), list(written["问题"])) == (
        ["007", "NA", "3"],
        texts,
    )
    assert (
        list(written["label"])
        == [r["label"] for r in rows]
        == [r["label"] for r in model.predict(texts)]
    )


@pytest.mark.parametrize(
    ("family", "metric"),
    [("fast", "accuracy"), ("lbma", "auc"), ("slots", "slot_f1"), ("faq", "mrr")],
)
def test_each_task_is_predicted_and_evaluated_from_a_file(
    trained, cli, capsys, tmp_path, family, metric
):
    model, file, report = trained(family), tmp_path / "rows.jsonl", tmp_path / "report.html"
    rows = [row for row in load_sample(model.task).test.rows if row.label or row.answer][:40]
    records = pd.DataFrame(
        {
            model.inputs[0]: row.text,
            "text_b": row.text_b,
            "label": row.label,
            "answer": row.answer,
            "entities": [{"label": s.name, "start": s.start, "end": s.end} for s in row.spans]
            if model.task == "slots"
            else None,
        }
        for row in rows
    )
    records.dropna(axis=1).to_json(file, orient="records", lines=True)
    expected = model.predict_rows(rows)

    code, answers, _ = cli("predict", model.path, "--input", file, "--output", tmp_path / "out.csv")
    assert (code, answers) == (0, expected)
    assert list(pd.read_csv(tmp_path / "out.csv")[model.inputs[0]]) == [row.text for row in rows]

    main(["predict", str(model.path), *["还款"] * len(model.inputs)])
    assert "还款" in capsys.readouterr().out

    code, (metrics,), _ = cli("evaluate", model.path, file, "--report", report)
    assert code == 0 and metrics["rows"] == len(rows)
    assert metrics[metric] == model.evaluate(Examples(model.task, rows))[metric]
    page = report.read_text("utf-8")
    assert f"{100 * metrics[metric]:.1f}" in page
    assert file.name in page and str(tmp_path) not in page


PAIRS = "text_a,text_b,label\n甲,乙,{}\n丙,丁,{}\n戊,己,{}\n"


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (None, ["lbma"], "rows.csv"),
        (PAIRS.format(1, 1, 1), ["lbma"], "only one class"),
        (PAIRS.format(0, 1, 7), ["lbma"], "'7'"),
        (PAIRS.format(0, 1, 0), ["lbma", "--label-column", "标签"], "标签"),
        (PAIRS.format(0, 1, 0), ["lbma", "--set", "dropuot=3"], "Did you mean dropout"),
        (PAIRS.format(0, 1, 0), ["lbma", "--epochs", "0"], "above 0"),
        (PAIRS.format(0, 1, 0), ["lbma", "--augment", "lots"], "such as 5x"),
        (PAIRS.format(0, 1, 0), ["lbam"], "no model named"),
        (PAIRS.format(0, 1, 0), ["lbma", "--out", os.devnull + "/x"], "Cannot write"),
    ],
)
def test_a_mistake_is_one_message_before_training(cli, tmp_path, content, arguments, message):
    if content:
        (tmp_path / "rows.csv").write_text(content, "utf-8")
    code, output, errors = cli(
        "train", "--train", tmp_path / "rows.csv", "--out", tmp_path / "m", *arguments
    )
    assert (code, output) == (2, [])
    assert message in errors.splitlines()[-1] and "Epoch" not in errors


def test_an_encoder_model_in_a_new_process_with_an_ascii_locale(trained, launch):
    model = trained("bert")
    env = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    output, errors = launch("predict", model.path, "怎么还款", "--json", env=env).communicate()
    assert errors == ""
    assert json.loads(output)["label"] == model.predict("怎么还款")[0]["label"]
