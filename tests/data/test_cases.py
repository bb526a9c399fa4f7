"""Small model-written files in the shapes of public data sets, exports and bug reports."""

from pathlib import Path

import pytest

from tfshorttext.data.checks import check
from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read import read_examples
from tfshorttext.data.read.wordlists import read_words
from tfshorttext.errors import UserError

CASES = Path(__file__).with_name("cases")
TRIP = "我想去成都玩两天"
TRIPS, BANK = {"出行", "天气", "住宿"}, {"挂失", "还款", "额度"}


def values(row):
    return [row.text[span.start : span.end] for span in row.spans]


@pytest.mark.parametrize(
    "name, rows, labels, slot, text, value",
    [
        ("cmeee-idx.jsonl", 36, set(), "city", TRIP, "成都"),
        ("conll-intent-last.txt", 3, {"trip"}, "city", "go to Oslo", "Oslo"),
        ("doccano-old.jsonl", 36, set(), "7", TRIP, "成都"),
        ("hwu.csv", 36, {"trip_query", "weather_query", "hotel_query"}, "city", TRIP, "成都"),
        ("luis.json", 40, TRIPS, "city", TRIP, "成都"),
        ("massive.jsonl", 36, TRIPS, "city", TRIP, "成都"),
        ("numbers.conll", 3, set(), "count", "book 2 tickets", "2"),
        ("paddlehub-tags.tsv", 36, set(), "LOC", TRIP, "成都"),
        ("rasa-markdown.md", 10, {"trip", "weather"}, "city", "想去成都", "成都"),
        ("slurp-token-objects.jsonl", 9, {"list", "count"}, "date", "show monday alarms", "monday"),
        ("snips.json", 3, {"Trip"}, "city", "go to Oslo", "Oslo"),
        ("word-slash-tag.txt", 12, set(), "ns", TRIP, "成都"),
    ],
)
def test_slots(name, rows, labels, slot, text, value):
    examples = read_examples(CASES / name)
    found = check(examples)
    assert (found.task, found.rows, set(found.labels)) == ("slots", rows, labels)
    assert (list(found.slots), examples.rows[0].text) == ([slot], text)
    assert values(examples.rows[0]) == [value]


@pytest.mark.parametrize(
    "name, task, rows, labels, remark",
    [
        ("err_label.xlsx", "classification", 12, BANK, "Skipped 2 rows: a spreadsheet's error"),
        ("labelstudio-full.json", "classification", 36, TRIPS, "Label Studio"),
        ("labelstudio-zh.conll", "slots", 36, set(), "a whole sentence"),
        ("numeric_float.csv", "classification", 12, {"1", "2", "3"}, "'1.0' and '1' as one"),
        ("pair_qa.csv", "similarity", 12, {"0", "1"}, "text_b from 'similar_question'"),
        ("space.txt", "classification", 12, BANK, "spaces"),
        ("totals.xlsx", "classification", 12, BANK, "Skipped 1 row: a total"),
        ("two_header_zh_en.csv", "classification", 12, BANK, "Skipped 1 row: the header again"),
    ],
)
def test_labels(name, task, rows, labels, remark):
    found = check(read_examples(CASES / name))
    assert (found.task, found.rows, set(found.labels)) == (task, rows, labels)
    assert remark in " ".join(found.notes + found.warnings)


@pytest.mark.parametrize("name, each", [("faq-wide.csv", 3), ("faq-down.csv", 4)])
def test_wordings(name, each):
    rows = read_examples(CASES / name).rows
    assert len(rows) == 6 * each and all(row.answer for row in rows)
    assert {row.answer for row in rows[:each]} == {"在订单页申请。"} != {rows[each].answer}


@pytest.mark.parametrize(
    "name, message",
    [
        ("formula_nocache.xlsx", "line 2: the formula .* has no saved value"),
        ("graded-pairs.tsv", "sentence pairs, and a pair's label must be 0 or 1[^-]*$"),
        ("html.xls", "HTML"),
        ("zhidao-3col.csv", "'is_best' is unused.*--where is_best="),
    ],
)
def test_refusals(name, message):
    with pytest.raises(UserError, match=message):
        read_examples(CASES / name)


def test_the_advice_leads_to_the_right_reading():
    best = read_examples(CASES / "zhidao-3col.csv", ReadOptions(where="is_best=1"))
    assert len(best) == 6 and not any("不清楚" in row.answer for row in best.rows)
    for column, count in (("类别", 2), ("子类别", 12)):
        examples = read_examples(CASES / "two_level.csv", ReadOptions(label_column=column))
        assert len(check(examples).labels) == count


def test_doccano_counts_utf_16_units():
    rows = read_examples(CASES / "doccano-emoji.jsonl").rows
    assert list(map(values, rows)) == [["张三"], ["李四"], ["王五"], ["赵六"]]


def test_quotes_are_no_part_of_an_entitys_name():
    assert check(read_examples(CASES / "rasa-odd.yml")).slots == {"card": 3, "who": 1}


def test_a_lexicon_in_jiebas_format():
    assert read_words(CASES / "lex-jieba-format.txt") == ["旭川", "小樽", "钏路"]
