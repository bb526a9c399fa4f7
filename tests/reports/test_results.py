import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from report_pages import MANIFEST, MARKUP, WRONG, Page, classified, evaluation, report
from tfshorttext.data.examples import Example
from tfshorttext.errors import UserError
from tfshorttext.reports.results import Predictions
from tfshorttext.tasks.registry import TASKS
from tfshorttext.tasks.scoring import headline


@pytest.mark.parametrize("task", TASKS)
def test_pages_stand_alone_show_every_metric_and_keep_text_as_text(task, tmp_path):
    result = evaluation(task, [WRONG[task]], MANIFEST)
    predictions = Predictions(result.predictions, {"text": [MARKUP]})
    pages = report(result, tmp_path), Page(result._repr_html_()), Page(predictions._repr_html_())
    for page in pages:
        assert MARKUP in page.text
        assert not page.tags & {"b", "script", "link", "img"}
        assert all(link.startswith(("#", "data:")) for link in page.links)
        assert not re.search("nan|None%", page.text)
    assert result._repr_html_().count("<strong>") >= len(headline(result))
    assert {"svg", "details"} <= pages[0].tags
    assert json.loads(json.dumps(result)) == result


def test_the_report_has_intervals_the_matrix_and_mistakes_by_confidence(tmp_path):
    right = [("对", "甲", "甲", 0.9)] * 8
    page = report(
        classified([("较轻", "甲", "乙", 0.6), *right, ("最重", "丙", "甲", 0.99)]), tmp_path
    )
    assert re.search(r"Accuracy\s+80.0%\s+49.0–94.3%", page.text)
    assert re.search(r"count as errors:\s+丙\n?", page.text)
    start = page.rows.index(["", "丙", "乙", "甲"])
    assert page.rows[start + 1 : start + 4] == [
        ["丙", "", "", "1"],
        ["乙", "", "", ""],
        ["甲", "", "1", "8"],
    ]
    start = page.rows.index(["text", "expected", "predicted", "confidence"], start)
    assert page.rows[start + 1 : start + 3] == [
        ["最重", "丙", "甲", "0.990"],
        ["较轻", "甲", "乙", "0.600"],
    ]


@pytest.mark.filterwarnings("error")
def test_many_labels_and_long_texts_keep_the_page_small(tmp_path):
    rows = [("对", f"类{n}", f"类{n}", 0.9) for n in range(2100)]
    result = classified([*rows, ("长" * 1_000_000 + "\ud800", "类999", "类500", 0.9)])
    page = report(result, tmp_path)
    header = max(page.rows, key=len)
    assert (header[:3], len(header)) == (["", "类999", "类500"], 201)
    assert "1,900 more are left out" in page.text
    assert set(re.findall("长+", page.text)) == {"长" * 300}
    assert "Show 1,950 more labels" in page.text and "100 further labels" in page.text


def test_a_run_with_no_mistakes_slots_or_manifest_still_has_a_report(tmp_path):
    page = report(evaluation("slots", [(Example("你好"), {"slots": []})]), tmp_path)
    assert "Every row is right." in page.text


@pytest.mark.parametrize(
    ("recorded", "scores", "shown"),
    [
        ({"threshold": 0.42}, [0.1, 0.9], "0.42"),
        ({}, [0.1, 0.4114, 0.4312, 0.9], "between 0.411 and 0.432"),
        ({}, [0.9], "between 0 and 0.9"),
    ],
)
def test_the_threshold_shown_is_the_one_in_use(recorded, scores, shown, tmp_path):
    pairs = [(Example("甲", "1", "乙"), {"score": s, "match": s >= 0.42}) for s in scores]
    manifest = {"settings": {"threshold": 0.0}, **recorded}
    page = report(evaluation("similarity", pairs, manifest), tmp_path)
    assert f"the threshold, which is {shown}." in page.text
    assert [row for row in page.rows if row[0] == "threshold"] == [["threshold", shown]]


@pytest.mark.parametrize(
    "origin",
    [
        Path("/private/客服/3"),
        "https://private:8501/v1/models/%E5%AE%A2%E6%9C%8D/versions/3:predict",
        "grpc://private:8500/客服/versions/3",
    ],
)
def test_the_report_names_the_model_and_nothing_above_it(origin, tmp_path):
    result = classified([("对", "甲", "甲", 0.9)])
    result.origin = origin
    text = report(result, tmp_path).text
    assert "客服/3 on" in text and "private" not in text


def test_a_report_never_replaces_a_data_file_and_names_a_bad_place(tmp_path):
    result, data = classified([("对", "甲", "甲", 0.9)]), tmp_path / "test.csv"
    data.write_text("text,label")
    with pytest.raises(UserError, match=r"must end in \.html"):
        result.write_report(data)
    with pytest.raises(UserError, match="Cannot write"):
        result.write_report(data / "report.html")
    assert data.read_text() == "text,label"


def test_predictions_are_a_list_that_shows_its_inputs():
    rows = [{"score": number / 100, "match": False} for number in range(30)]
    predictions = Predictions(rows, {"text_a": ["转入"] * 30, "text_b": ["转出"] * 30})
    assert predictions == rows
    assert (
        predictions.to_frame().iloc[7].to_dict() == {"text_a": "转入", "text_b": "转出"} | rows[7]
    )
    page = Page(predictions._repr_html_())
    assert page.rows[8] == ["转入", "转出", "False", "7.0%"]
    assert "25 of 30 rows" in page.text
    assert Page(Predictions([], {"text": []})._repr_html_()).rows == [["text"]]


def test_results_import_nothing_heavy():
    heavy = "{'tensorflow', 'sklearn', 'pandas', 'jinja2'}"
    code = f"import sys, tfshorttext.reports.results; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
