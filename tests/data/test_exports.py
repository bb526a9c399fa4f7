"""What annotation tools and chatbot platforms export, and the ways in which they give spans."""

import json
import shutil
import tempfile
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read import read_examples
from tfshorttext.data.read.inputs import read_inputs
from tfshorttext.errors import UserError

BOOKING = [("去北京吧", "book", [("to", "北京")])]


def read(path, **options):
    rows = read_examples(path, ReadOptions(**options)).rows
    return [(r.text, r.label, [(s.name, r.text[s.start : s.end]) for s in r.spans]) for r in rows]


def parts(**slot):
    return [{"text": "去"}, {"text": "北京", **slot}, {"text": "吧", "meta": "@sys.ignore"}]


def utterance(**entity):
    return [{"text": "去北京吧", "intent": "book", "entities": [entity]}]


def task(*annotations):
    return {"id": 1, "data": {"message": "去北京吧"}, "annotations": list(annotations)}


def annotated(intent="book", **more):
    span = {"start": 1, "end": 3, "text": "北京", "labels": ["to"]}
    results = [{"from_name": "kind", "value": {"choices": [intent]}}, {"value": span}]
    return {"result": results, **more}


@pytest.mark.parametrize(
    "document",
    [
        {
            "luis_schema_version": "7.0.0",
            "utterances": utterance(entity="to", startPos=1, endPos=2, children=[]),
        },
        {
            "projectFileVersion": "2022-10-01-preview",
            "assets": {"utterances": utterance(category="to", offset=1, length=2)},
        },
        {
            "language": "zh",
            "intents": {"book": {"utterances": [{"data": parts(entity="city", slot_name="to")}]}},
            "entities": {"snips/datetime": {}},
        },
        {"name": "book", "userSays": [{"data": parts(alias="to", meta="@city")}]},
        {"intents": [{"displayName": "book", "trainingPhrases": [{"parts": parts(alias="to")}]}]},
        [task(annotated("other", was_cancelled=True), annotated(), annotated())],
        [task(annotated("other"), annotated(ground_truth=True))],
        [task(), task(annotated("other"), annotated()), task(annotated())],
    ],
)
def test_exports(save, document):
    assert read(save("a.json", json.dumps(document))) == BOOKING


def test_tasks_that_nobody_annotated_can_be_predicted(save):
    (chunk,) = read_inputs(save("a.json", json.dumps([task(), task(annotated())])), ("text",))
    assert chunk.columns == {"text": ["去北京吧"] * 2}


def test_a_dialogflow_agent(save, tmp_path):
    for name, content in {
        "agent": {"language": "zh-cn"},
        "intents/bo_ok": {"name": "book"},
        "intents/bo_ok_usersays_zh-cn": [{"data": parts(alias="to", meta="@city")}],
        "intents/other": {"name": "Default Fallback Intent", "fallbackIntent": True},
        "intents/other_usersays_zh-cn": [{"data": [{"text": "讲个笑话"}]}],
        "entities/city": {"name": "city"},
        "entities/city_entries_zh-cn": [{"value": "上海", "synonyms": ["上海", "魔都"]}],
    }.items():
        save(f"bot/{name}.json", json.dumps(content))
    for path in (tmp_path / "bot", shutil.make_archive(tmp_path / "bot", "zip", tmp_path / "bot")):
        assert read(path) == [*BOOKING, ("讲个笑话", "oos", [])]
        assert read_examples(path).lexicons == {"city": ["上海", "魔都"]}


def test_a_broken_export_is_named(save):
    with pytest.raises(UserError, match="as LUIS exports are, but it lacks 'utterances'"):
        read(save("a.json", '{"luis_schema_version": "7.0.0"}'))


@pytest.mark.parametrize(
    "marked",
    [
        "去[to : 北京]吧",
        "去[to:北京]吧",
        "去[to\xa0:\xa0北京]吧",
        "去[北京](to)吧",
        "去{{to:北京}}吧",
        "去<to>北京</to>吧",
        "去/o 北京/to 吧/o",
    ],
)
@pytest.mark.parametrize("header", ["", "text\tintent\n"])
def test_inline_marks(save, marked, header):
    assert read(save("a.tsv", header + f"{marked}\tbook\n" * 3)) == BOOKING * 3


def test_marks_are_moved_into_the_unspaced_text(save):
    row = {"utt": "去北京吧", "annot_utt": "去 [to : 北京] 吧", "intent": "book"}
    assert read(save("a.jsonl", json.dumps(row))) == BOOKING


@pytest.mark.parametrize(
    "text",
    [
        "[URGENT: card lost]",
        "[表情:微笑]",
        "see [this](https://a.cn/b)",
        "faq/refund",
        "<b>help</b>",
    ],
)
def test_what_people_type_is_no_mark(save, text):
    assert read(save("a.csv", "text,label\n" + f"{text},a\n" * 3)) == [(text, "a", [])] * 3


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.tuples(*[st.text("去吧😀𠮷", max_size=3)] * 2), min_size=1, max_size=4),
    st.sampled_from([("utf-16-le", 2), ("utf-32-le", 4)]),
    st.booleans(),
)
def test_values_tell_how_offsets_count(contexts, unit, inclusive):
    def record(before, after):
        start = len(before.encode(unit[0])) // unit[1]
        span = {"start": start, "end": start + 2 - inclusive, "label": "to", "text": "北京"}
        return {"text": f"{before}北京{after}", "spans": [span]}

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.json").write_text(json.dumps([record(*c) for c in contexts]))
        assert [row[2] for row in read(Path(folder, "a.json"))] == [[("to", "北京")]] * len(
            contexts
        )


def test_offsets_that_fit_two_ways(save):
    rows = [{"text": "😀去北京吧", "label": [[3, 5, "to"]]}]
    with pytest.raises(UserError, match="'京吧', pass --offsets code-points.*'北京'.*utf-16"):
        read(path := save("a.json", json.dumps(rows)))
    assert read(path, offsets="utf-16")[0][2] == [("to", "北京")]
    rows.append({"text": "北京", "label": [[0, 2, "to"]]})
    assert read(save("a.json", json.dumps(rows)))[0][2] == [("to", "北京")]


def test_offsets_that_count_tokens(save):
    row = {
        "tokens": ["fly", "to", "New", "York"],
        "entities": [{"type": "to", "start": 2, "end": 4}],
    }
    assert read(save("a.jsonl", json.dumps(row))) == [
        ("fly to New York", None, [("to", "New York")])
    ]


def test_parquet(tmp_path):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    pd.DataFrame({"text": ["a", "b"], "label": [1.0, None]}).to_parquet(path := tmp_path / "a.bin")
    assert read(path) == [("a", "1", [])]
    features = {"ner_tags": {"feature": {"names": ["O", "B-to", "I-to"]}}}
    table = arrow.table(
        {"tokens": [list("去北京吧")], "ner_tags": [[0, 1, 2, 0]], "intent": ["book"]},
        metadata={"huggingface": json.dumps({"info": {"features": features}})},
    )
    parquet.write_table(table, path)
    assert read(path) == BOOKING
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(UserError, match="damaged"):
        read(path)
