"""JSON, fastText, TREC, Rasa and the tagged formats."""

import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tfshorttext.data.formats.tags import tags_to_spans
from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read.labelled import read_examples
from tfshorttext.errors import UserError

ROWS = [("我想提前还款", "还款"), ("信用卡怎么还钱", "还款"), ("额度为什么降了", "额度")]
RECORDS = [{"text": text, "label": label} for text, label in ROWS]
FRAME = pd.DataFrame(RECORDS)


def json_lines(items):
    return "".join(json.dumps(item) + "\n" for item in items)


def slots(row):
    return [(span.name, row.text[span.start : span.end]) for span in row.spans]


@pytest.mark.parametrize(
    "name, content",
    [
        ("a.json", json.dumps(RECORDS, indent=2)),
        ("a.json", json_lines(RECORDS)),
        ("a.jsonl", json.dumps(RECORDS)),
        ("a.txt", json_lines(RECORDS)),
        ("a.json", json.dumps(ROWS)),
        ("a.json", json.dumps({"version": 1, "data": RECORDS})),
        ("a.json", json.dumps({"questions": RECORDS})),
        ("a.json", json.dumps({"还款": [ROWS[0][0], ROWS[1][0]], "额度": [ROWS[2][0]]})),
        ("a.json", json.dumps({"test": ROWS[:1], "train": ROWS[:2], "oos_train": ROWS[2:]})),
        ("a.json", json.dumps({"rasa_nlu_data": {"common_examples": RECORDS}})),
        ("a.json", FRAME.to_json()),
        ("a.json", FRAME.to_json(orient="split")),
        ("a.jsonl", json_lines({"data": text, "label": [label]} for text, label in ROWS)),
        ("a.jsonl", json_lines({**record, "entities": []} for record in RECORDS)),
        ("a.txt", "".join(f"__label__{label} {text}\n" for text, label in ROWS)),
        ("a.txt", "".join(f"{text}\t__label__{label}\n" for text, label in ROWS)),
        ("a.txt", "".join(f"{i}_!_10_!_{y}_!_{x}_!_a,b\n" for i, (x, y) in enumerate(ROWS))),
    ],
)
def test_classification(save, name, content):
    examples = read_examples(save(name, content))
    assert examples.task == "classification"
    assert [(row.text, row.label) for row in examples.rows] == ROWS


def test_trec(save):
    path = save("a.label", "NUM:dist How far , sir ?\nHUM:desc Who was Galileo ?\n")
    assert [(r.text, r.label) for r in read_examples(path).rows][0] == ("How far , sir ?", "NUM")
    assert read_examples(path, ReadOptions(label_column="fine")).rows[1].label == "HUM:desc"


def test_half_an_emoji_can_be_written_again(save):
    (row,) = read_examples(save("a.jsonl", r'{"text": "好\ud83d \ud83d\ude00", "label": 1}')).rows
    assert (row.text, row.label) == ("好? 😀", "1")


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("a.jsonl", json_lines(RECORDS) + '{"text": "x"\n', "line 4: it is not valid JSON"),
        ("a.jsonl", json_lines([*RECORDS, 7]), "line 4: it must be an object"),
        ("a.json", json.dumps({"a": RECORDS, "b": RECORDS}), "--sheet"),
        ("a.yml", "nlu:\n- intent: [a\n", "line 3: it is not valid YAML"),
        ("a.yml", "stories: []\n", "needs a list under `nlu:`"),
        ("a.yml", "nlu:\n- intent: a\n  examples: |\n    - [x]{city}\n", "line 4: write an entity"),
        ("a.conll", "去 O\n北京\n", "line 2: it must be a token and a tag"),
    ],
)
def test_refusals(save, name, content, message):
    with pytest.raises(UserError, match=message):
        read_examples(save(name, content))


RASA = """\
version: "3.1"
nlu:
- intent: book
  examples: |
    - 从[北京](city)到[魔都](city:上海)
    - [微笑] to [New York]{"entity": "city", "role": "to"} (soon)
- intent: no
  examples:
  - text: |
      007
    metadata: {mood: bad}
- lookup: city
  examples: |
    - 杭州
    - San Jose
- regex: zip
  examples: |
    - \\d{6}
"""


def test_rasa(save):
    examples = read_examples(save("nlu.yml", RASA))
    assert [(row.line, row.text, row.label, slots(row)) for row in examples.rows] == [
        (5, "从北京到魔都", "book", [("city", "北京"), ("city", "魔都")]),
        (6, "[微笑] to New York (soon)", "book", [("city", "New York")]),
        (9, "007", "no", []),
    ]
    assert examples.lexicons == {"city": ["杭州", "San Jose"]}
    assert not read_examples(save("nlu.yml", RASA), task="classification").rows[0].spans


@pytest.mark.parametrize(
    "content, text, expected",
    [
        ("买 O\nT B-x\nV I-x\n机 I-x\n", "买TV机", [("x", "TV机")]),
        (
            "去\tO\n石\tB-x\n家\tM-x\n庄\tE-x\n沪\tS-x\n",
            "去石家庄沪",
            [("x", "石家庄"), ("x", "沪")],
        ),
        ("我要 O\n苹果 B-x\niPhone I-x\n15 E-x\n", "我要苹果iPhone 15", [("x", "苹果iPhone 15")]),
        ("去 O\n  O\n京 B-x\n", "去 京", [("x", "京")]),
        (
            "-DOCSTART- -X- O O\n\n# # O O\nNew NNP B-NP B-x\nYork NNP I-NP I-x\n",
            "# New York",
            [("x", "New York")],
        ),
        ("# text = to Rome\n1\tto\tO\n2\tRome\tB-x\n", "to Rome", [("x", "Rome")]),
        ("O\tto\nB-x\tRome\n", "to Rome", [("x", "Rome")]),
        ("text\ttags\n去 北 京\tO B-x I-x\n", "去北京", [("x", "北京")]),
        ("to/O New/x York/x\n", "to New York", [("x", "New York")]),
        ("text\ttags\nto Rome\tO B-x\n", "to Rome", [("x", "Rome")]),
    ],
)
def test_tagged_text(save, content, text, expected):
    (row,) = read_examples(save("a.txt", content)).rows
    assert (row.text, row.label, slots(row)) == (text, None, expected)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(["O", *(f"{p}-{n}" for p in "BIES" for n in "xy")]), max_size=8))
def test_tags_agree_with_seqeval(tags):
    reference = pytest.importorskip("seqeval.metrics.sequence_labeling").get_entities(tags)
    spans = tags_to_spans("字" * len(tags), "字" * len(tags), tags)
    assert [(span.name, span.start, span.end - 1) for span in spans] == reference


def test_a_seq_folder(save):
    save("d/seq.in", "to new york\n去 北 京\nhello\n")
    save("d/seq.out", "O B-city I-city\nO B-city I-city\nO O\n")
    folder = save("d/label", "a#b\na\nb\n").parent
    examples = read_examples(folder)
    assert [(row.text, row.label, slots(row)) for row in examples.rows] == [
        ("to new york", "a#b", [("city", "new york")]),
        ("去北京", "a", [("city", "北京")]),
    ]
    assert "misaligned tags" in examples.notes[-1] and "line 3" in examples.notes[-1]
    assert read_examples(folder / "seq.in").rows == examples.rows
    save("d/label", "a\n")
    with pytest.raises(UserError, match="line 2: label ends early"):
        read_examples(folder)


@pytest.mark.parametrize(
    "fields",
    [
        {"label": [[2, 4, "city"]]},
        {"labels": [[2, 5, "city"]]},
        {"entities": [{"id": 1, "start_offset": 2, "end_offset": 4, "label": "city"}]},
        {"entities": [{"start": 2, "end": 4, "entity": "city", "value": "Beijing"}]},
        {"spans": [[2, 4, "city"], [2, 3, "way"]]},
        {"slots": {"city": "北京"}},
        {"slots": '[{"name": "city", "start": 2, "end": 4}]'},
        {"slots": {"city": {"text": "北京", "span": [2, 4]}}},
        {"label": {"entities": [[2, 4, "city"]]}},
        {"slots": "[(2, 4, 'city')]"},
        {"entities": [{"category": "city", "offset": 2, "length": 2}]},
        {"ner": ["O", "O", "city-B", "city-I", "O"]},
        {"tags": "['O' 'O' 'B-city' 'I-city' 'O']"},
        {"label": {"city": {"北京": [[2, 3]]}}},
        {"tokens": ["😀", "去", "北京", "吧"], "ner_tags": ["O", "O", "B-city", "O"]},
    ],
)
def test_span_notations(save, fields):
    path = save("a.jsonl", json_lines([{"text": "😀去北京 吧", **fields}]))
    examples = read_examples(path, ReadOptions(offsets="code-points"))
    assert (examples.task, slots(examples.rows[0])) == ("slots", [("city", "北京")])


def test_slot_values_take_separate_places(save):
    record = {"text": "南京大学到南京", "domain": "map", "intent": "GO"}
    record["slots"] = {"city": "南京", "poi": "南京大学"}
    (row,) = read_examples(save("a.json", json.dumps([record]))).rows
    assert (row.label, [(s.start, s.end) for s in row.spans]) == ("map.GO", [(0, 4), (5, 7)])


@pytest.mark.parametrize(
    "spans",
    [
        [[1, 9, "x"]],
        [[2, 1, "x"]],
        [[-1, 2, "x"]],
        [[1, 2]],
        [3, 0, 0],
        {"x": "上海"},
        [{"start": 0, "end": 2, "label": "x", "text": "北京"}],
    ],
)
def test_rows_with_unusable_spans_are_skipped_aloud(save, spans):
    records = [{"text": "去北京", "entities": given} for given in ([[1, 3, "x"]], spans)]
    examples = read_examples(save("a.jsonl", json_lines(records)))
    assert len(examples) == 1
    assert examples.notes[-1].startswith("Skipped 1 row") and "line 2" in examples.notes[-1]
