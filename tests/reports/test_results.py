import json
import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from tfshorttext.data.examples import Example, Examples, Span
from tfshorttext.errors import UserError
from tfshorttext.reports.results import Evaluation, Predictions
from tfshorttext.tasks.scoring import headline, score

MARKUP = '<b x="1">粗 & {{ 1 }}'
SLOT = {"name": MARKUP, "value": "<b", "start": 0, "end": 2, "confidence": 0.5}
MANIFEST = {
    "model": MARKUP,
    "recipe": MARKUP,
    "settings": {MARKUP: MARKUP},
    "data": {"train": {"source": MARKUP, "rows": 1200}, "dev": None},
    "history": [
        {"stage": MARKUP, "epoch": 1, "loss": 0.9, "dev_score": None},
        {"stage": "tune", "epoch": 1, "loss": float("nan"), "dev_score": 0.5},
    ],
}
WRONG = {
    "classification": (
        Example(MARKUP, MARKUP),
        {"label": MARKUP + "2", "confidence": 0.9, "out_of_scope": True},
    ),
    "similarity": (Example(MARKUP, "0", MARKUP), {"score": 0.9, "match": True}),
    "slots": (
        Example(MARKUP, MARKUP, spans=(Span(MARKUP, 0, 4),)),
        {"label": MARKUP, "confidence": 0.9, "slots": [SLOT]},
    ),
    "faq": (
        Example(MARKUP, answer=MARKUP),
        {"question": MARKUP, "top_answers": [MARKUP + "2"], "score": 0.2, "match": False},
    ),
}


class Page(HTMLParser):
    """A page's tags, attribute names, visible text and table rows."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text, self.rows = set(), set(), "", []
        self.in_cell = False
        self.feed(re.sub(r"(?s)<style>.*?</style>", "", html))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append("")
            self.in_cell = True

    def handle_endtag(self, tag):
        self.in_cell &= tag not in ("td", "th")

    def handle_data(self, data):
        self.text += data
        if self.in_cell:
            self.rows[-1][-1] += data.strip()


def evaluation(task, graded, manifest=None):
    rows, predictions = map(list, zip(*graded, strict=True))
    examples = Examples(task, rows, MARKUP)
    return Evaluation(score(examples, predictions, ["甲"]), examples, predictions, manifest or {})


def classified(rows):
    """An evaluation of (text, gold, label, confidence) rows."""
    graded = [(Example(*row[:2]), {"label": row[2], "confidence": row[3]}) for row in rows]
    return evaluation("classification", graded)


def report(result, folder):
    return Page(result.write_report(folder / "new" / "report.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize("task", WRONG)
def test_pages_stand_alone_show_every_metric_and_keep_text_as_text(task, tmp_path):
    result = evaluation(task, [WRONG[task]], MANIFEST)
    predictions = Predictions(result.predictions, {"text": [MARKUP]})
    pages = report(result, tmp_path), Page(result._repr_html_()), Page(predictions._repr_html_())
    for page in pages:
        assert MARKUP in page.text
        assert not page.tags & {"b", "script", "link", "img"}
        assert not page.attributes & {"src", "href"}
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
    assert page.rows[-2:] == [["最重", "丙", "甲", "0.990"], ["较轻", "甲", "乙", "0.600"]]


@pytest.mark.filterwarnings("error")
def test_many_labels_and_long_texts_keep_the_page_small(tmp_path):
    rows = [("对", f"类{n}", f"类{n}", 0.9) for n in range(1000)]
    result = classified([*rows, ("长" * 1_000_000 + "\ud800", "类999", "类500", 0.9)])
    page = report(result, tmp_path)
    header = max(page.rows, key=len)
    assert (header[:3], len(header)) == (["", "类999", "类500"], 201)
    assert "800 more are left out" in page.text
    assert page.text.count("长") == 300


def test_a_run_with_no_mistakes_slots_or_manifest_still_has_a_report(tmp_path):
    page = report(evaluation("slots", [(Example("你好"), {"slots": []})]), tmp_path)
    assert "Every row is right." in page.text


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
