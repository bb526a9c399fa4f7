import base64
import io
import json
from collections import Counter
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from report_pages import MARKUP, WRONG, classified, evaluation, report
from tfshorttext.data.examples import Example, Span
from tfshorttext.errors import UserError
from tfshorttext.reports import classes, mistakes
from tfshorttext.reports.review import Review

spans = st.builds(
    lambda name, start, size: Span(name, start, start + size),
    *(st.sampled_from("ab"), st.integers(0, 5), st.integers(1, 3)),
)


def tagged(*rows):
    """An evaluation of (expected spans, predicted spans) rows."""
    graded = []
    for gold, found in rows:
        slots = [{"name": s.name, "start": s.start, "end": s.end} for s in found]
        graded.append((Example("下个月去上海出差", spans=tuple(gold)), {"slots": slots}))
    return evaluation("slots", graded)


def class_results(result, noun):
    review = Review(result, result.examples, result.predictions)
    return classes.weakest_first(review.comparisons[noun], review.mistakes)


def cells(workbook):
    return [[cell.value for cell in row] for row in openpyxl.load_workbook(workbook).active]


def carried(page):
    (link,) = (link for link in page.links if link.startswith("data:"))
    return io.BytesIO(base64.b64decode(link.partition(",")[2]))


def test_a_label_that_no_row_has_comes_last():
    rows = [("1", "甲", "丙", 0.9), ("2", "甲", "甲", 0.9), ("3", "乙", "乙", 0.9)]
    found = class_results(classified(rows), "label")
    assert [(own.name, own.missed, own.extra) for own in found] == [
        ("甲", [0], []),
        ("乙", [], []),
        ("丙", [], [0]),
    ]


def test_a_large_class_is_cut_so_that_a_small_one_shows_every_mistake(tmp_path, monkeypatch):
    monkeypatch.setattr(classes, "LISTED_MISTAKES", 200)
    sure = [(f"sure {n}", "甲", "乙", 0.99) for n in range(300)]
    unsure = [(f"unsure {n}", "丙", "丁", 0.3) for n in range(23)]
    page = report(classified(sure + unsure), tmp_path)
    listed = {row[0] for row in page.rows}
    assert {text for text, *_ in unsure} <= listed
    assert len(listed & {text for text, *_ in sure}) == (200 - 2 * 23) // 2
    assert "300 rows. The 77 most confident are here" in page.text
    assert [row[0] for row in cells(carried(page))[1:]] == [text for text, *_ in sure + unsure]


def test_a_table_too_large_for_the_page_is_left_to_the_command(tmp_path, monkeypatch):
    monkeypatch.setattr(mistakes, "EMBEDDED_BYTES", 1000)
    page = report(classified([("错", "甲", "乙", 0.9)]), tmp_path)
    assert "--mistakes FILE" in page.text and all(link[0] == "#" for link in page.links)


def test_texts_stay_texts_in_both_workbooks(tmp_path):
    texts = ["=1+1", "007", "622588013712345678", "2024-01-02", "逗号,\n换行"]
    result = classified([("对", "甲", "甲", 0.9), *((text, "@甲", "-1", 0.5) for text in texts)])
    for workbook in result.write_mistakes(tmp_path / "m.xlsx"), carried(report(result, tmp_path)):
        rows = [row[:3] for row in openpyxl.load_workbook(workbook).active][1:]
        assert [[cell.value for cell in row] for row in rows] == [[t, "@甲", "-1"] for t in texts]
        assert {cell.data_type for row in rows for cell in row} == {"s"}


@pytest.mark.parametrize(
    ("task", "wanted"),
    [
        ("classification", {"text": MARKUP, "predicted_label": MARKUP + "2", "confidence": 0.9}),
        ("similarity", {"text_b": MARKUP, "expected_decision": "no match", "score": 0.9}),
        ("slots", {"expected_slot": f"{MARKUP}=<b x", "predicted_slot": f"{MARKUP}=<b"}),
        ("faq", {"expected_answer": MARKUP, "predicted_answer": "(no answer)", "score": 0.2}),
    ],
)
def test_each_task_saves_its_own_columns(task, wanted, tmp_path):
    path = evaluation(task, [WRONG[task]]).write_mistakes(tmp_path / "m.json")
    (row,) = json.loads(path.read_text("utf-8"))
    assert row.items() >= wanted.items()


def test_the_command_saves_mistakes_but_never_over_the_evaluated_file(cli, trained, tmp_path):
    model, data = trained("fast").path, tmp_path / "test.csv"
    data.write_text(content := "text,label\n怎么转账,transfer\n怎么转账呢,新\n", "utf-8")
    for name, problem in {"test.csv": "being evaluated", "m.doc": "ends in .csv"}.items():
        code, _, errors = cli("evaluate", model, data, "--mistakes", tmp_path / name)
        assert code and problem in errors
    with pytest.raises(UserError, match="being evaluated"):
        trained("fast").evaluate(data).write_mistakes(data)
    assert data.read_text("utf-8") == content
    saved, page = tmp_path / "m.xlsx", tmp_path / "report.html"
    assert cli("evaluate", model, data, "--mistakes", saved, "--report", page)[0] == 0
    assert [3, "怎么转账呢", "新"] in [row[:3] for row in cells(saved)]
    assert "<h1>fast/1 on test.csv" in page.read_text("utf-8")


def test_rows_of_a_folder_name_their_file_and_the_folder_is_left_alone(tmp_path):
    folder = tmp_path / "private"
    row = Example("错", "甲", line=4, file=str(folder / "三月.csv"))
    result = evaluation("classification", [(row, {"label": "乙", "confidence": 0.9})])
    result.examples = replace(result.examples, source=str(folder))
    with pytest.raises(UserError, match="in the folder being evaluated"):
        result.write_mistakes(folder / "三月.csv")
    page = report(result, tmp_path)
    assert "4 三月.csv" in page.text and cells(carried(page))[1][:3] == ["三月.csv", 4, "错"]


def test_slots_are_confused_by_name_by_edges_or_with_nothing():
    date, city = Span("date", 0, 3), Span("city", 4, 6)
    result = tagged(
        ([date, city], [Span("date", 1, 3), Span("shop", 4, 6)]),
        ([date, city], [date, Span("shop", 6, 8)]),
    )
    assert result["slot_confusion"] == {
        "date": {"date": 1, "(wrong edges)": 1},
        "city": {"shop": 1, "(no slot)": 1},
        "(no slot)": {"shop": 1},
    }


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.sets(spans), st.sets(spans)), min_size=1, max_size=3))
def test_confusions_and_classes_count_each_slot_once(rows):
    result = tagged(*rows)
    expected, predicted = Counter(), Counter()
    for gold, row in result["slot_confusion"].items():
        for name, count in row.items():
            expected[gold] += count
            predicted[gold if name == "(wrong edges)" else name] += count
    del expected["(no slot)"], predicted["(no slot)"]
    assert expected == Counter(span.name for gold, _ in rows for span in gold)
    assert predicted == Counter(span.name for _, found in rows for span in found)
    assert {own.name: own.scores for own in class_results(result, "slot")} == result["per_slot"]
