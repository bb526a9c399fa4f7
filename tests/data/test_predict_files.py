"""What `predict` reads and writes."""

import csv
import gc
import io
import json
import logging
import os
import tracemalloc
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from tfshorttext.data.read.inputs import InputChunk, read_inputs
from tfshorttext.data.write.outputs import open_writer
from tfshorttext.errors import UserError

CASES = Path(__file__).with_name("cases")
FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "＝1"]


def texts(source):
    return [text for chunk in read_inputs(source, ("text",)) for text in chunk.columns["text"]]


def predict(source, output):
    with open_writer(output, source) as writer:
        for chunk in read_inputs(source, ("text",)):
            writer.write(chunk, [{"label": text[::-1]} for text in chunk.columns["text"]])


@pytest.mark.parametrize(
    "lines",
    [
        ["hello, you", "bye, now", "well, then"],
        ["", "你好", " ", '"引号', "a\tb", "", "再见", "a\u2028b", ""],
        ["text", "问题"],
        ["no, thanks", "yes, please"],
        ["question, how do I pay"],
        ["问题，怎么还款", "你好，在吗"],
        ["[微笑]你好", "{name}"],
        ["", ""],
        [],
    ],
)
def test_plain_lines_stay_whole(save, monkeypatch, lines):
    content = "".join(f"{line}\n" for line in lines)
    assert texts(save("a.txt", content)) == lines
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content.encode()), "ascii"))
    assert texts("-") == lines


@pytest.mark.parametrize(
    "name, content, expected",
    [
        ("a.csv", 'text\nhello, you\n\n"a ""b"""\n', ["hello, you", "", 'a "b"']),
        ("a.csv", "id,text,label\n1,a,\n,,\n3,c,\n", ["a", "", "c"]),
        ("a.csv", "你好\n再见, 朋友\n谢谢\n", ["你好", "再见, 朋友", "谢谢"]),
        ("a.csv", "单号,原话\n1,你好\n2,再见\n3,谢谢\n", ["你好", "再见", "谢谢"]),
        ("a", "order,text\n7,a\n", ["a"]),
        ("a", "id,text\n1,a\n2,b\n", ["a", "b"]),
        ("a.txt", "足球比赛\t7\n股票下跌\t2\n", ["足球比赛", "股票下跌"]),
        ("a", '{"text": "a"}\n{"id": 2}\n', ["a", ""]),
        ("a.json", '["a", "b"]', ["a", "b"]),
        ("a.txt", "__label__x __label__y a\n", ["a"]),
        ("a.txt", "去 O\n京 B-x\n\n好 O\n", ["去京", "好"]),
        ("a.csv", "id,text\n", []),
    ],
)
def test_tables_give_one_text_a_row(save, name, content, expected):
    assert texts(save(name, content)) == expected


def test_pairs_and_optional_fields(save):
    for content in ("a\tb\nc\td\n", "a\tb\t1\nc\td\t0\n", "q2,q1\nb,a\nd,c\n"):
        (chunk,) = read_inputs(save("a.txt", content), ("text_a", "text_b"), optional=("answer",))
        assert chunk.columns == {"text_a": ["a", "c"], "text_b": ["b", "d"]}
    frame = pd.DataFrame({"答案": ["b"], "问题": ["a"]})
    (chunk,) = read_inputs(frame, ("text",), optional=("answer",))
    assert chunk.columns == {"text": ["a"], "answer": ["b"]}
    with pytest.raises(UserError, match="holds pairs"):
        texts(save("a.csv", "q1,q2\na,b\n"))
    with pytest.raises(UserError, match="one column"):
        list(read_inputs(save("a.txt", "a\nb\n"), ("text_a", "text_b")))


@pytest.mark.parametrize(
    "name, read",
    [
        ("o.csv", lambda path: pd.read_csv(path, dtype=str)),
        ("o.tsv", lambda path: pd.read_csv(path, dtype=str, sep="\t")),
        ("o.xlsx", lambda path: pd.read_excel(path, dtype=str)),
        ("o.jsonl", lambda path: pd.read_json(path, dtype=False, lines=True)),
        ("o.json", lambda path: pd.read_json(path, dtype=False)),
    ],
)
def test_the_users_columns_and_order_are_kept(save, tmp_path, monkeypatch, name, read):
    monkeypatch.setattr("tfshorttext.data.read.inputs.CHUNK_ROWS", 1)
    predict(save("a.csv", 'id,text,label\n007,"你,\n好",x\n-5,ab,y\n'), tmp_path / name)
    assert read(tmp_path / name).to_dict("list") == {
        "id": ["007", "-5"],
        "text": ["你,\n好", "ab"],
        "label": ["x", "y"],
        "predicted_label": ["好\n,你", "ba"],
    }


def test_no_formula_is_written(tmp_path):
    chunk = InputChunk.from_columns({"=head": FORMULAS})
    for name in ("o.csv", "o.xlsx"):
        with open_writer(tmp_path / name) as writer:
            writer.write(chunk, [{"label": text} for text in FORMULAS])
    rows = list(csv.reader(io.StringIO((tmp_path / "o.csv").read_text("utf-8-sig"))))
    assert rows == [["'=head", "label"], *([f"'{text}"] * 2 for text in FORMULAS)]
    sheet = openpyxl.load_workbook(tmp_path / "o.xlsx").active
    assert {cell.data_type for row in sheet for cell in row} == {"s"}
    assert [cell.value for cell in sheet["B"]][1:] == FORMULAS


def test_values_that_excel_would_spoil(tmp_path):
    chunk = InputChunk({}, ["order", "text"], [[10**17 + 1, "a\0b"]])
    with open_writer(tmp_path / "o.xlsx") as writer:
        writer.write(chunk, [{"score": 0.5, "slots": [{"name": "城市"}]}])
    _, row = openpyxl.load_workbook(tmp_path / "o.xlsx").active.values
    assert row == ("100000000000000001", "a\ufffdb", 0.5, '[{"name": "城市"}]')


def test_a_file_can_be_its_own_output_again_and_again(save):
    path = save("a.jsonl", '{"text": "ab", "n": 1}\n')
    path.chmod(0o600)
    for _ in range(3):
        predict(path, path)
    added = dict.fromkeys(("label", "predicted_label", "predicted_label_2"), "ba")
    assert json.loads(path.read_text()) == {"text": "ab", "n": 1, **added}
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_workbook_keeps_its_title_styles_and_other_sheets(workbook):
    path = workbook(工单=[["三月"], ["id", "text"], [7, "ab"], [8, "1="]], accounts=[[1]])
    book = openpyxl.load_workbook(path)
    book["工单"]["A3"].number_format = "000"
    book.save(path)
    predict(path, path)
    book = openpyxl.load_workbook(path)
    assert list(book["工单"].values) == [
        ("三月", None, None),
        ("id", "text", "label"),
        (7, "ab", "ba"),
        (8, "1=", "=1"),
    ]
    assert (book["工单"]["A3"].number_format, book["工单"]["C4"].data_type) == ("000", "s")
    assert list(book["accounts"].values) == [(1,)]


def test_a_csv_keeps_its_separator_and_encoding(save):
    rows = "单号;问题\r\n1;信用卡怎么还款\r\n2;额度为什么降了\r\n"
    predict(path := save("a.csv", rows, "gbk"), path)
    assert path.read_text("gbk").splitlines()[:2] == [
        "单号;问题;label",
        "1;信用卡怎么还款;款还么怎卡用信",
    ]


@pytest.mark.parametrize(
    "name, content",
    [
        ("formulas.xlsx", None),
        ("title.csv", None),
        ("a.csv", "id,text\n1,a\nid,text\n"),
        ("a.csv", "id,text,sum\n1,a,=A2*2\n"),
        ("a.json", '{"version": 1, "data": [{"text": "a"}]}'),
        ("a.jsonl", '{"text": "a", "domain": "b", "intent": "c", "slots": {}}'),
    ],
)
def test_an_input_that_would_lose_something_is_not_written_over(save, name, content):
    path = save(name, content or (CASES / name).read_bytes())
    before = path.read_bytes()
    with pytest.raises(UserError, match="would be lost.*another name, such as .*-predicted"):
        predict(path, path)
    assert path.read_bytes() == before


def test_a_lone_header_stays(save):
    predict(path := save("a.csv", (CASES / "hdr_only.csv").read_bytes()), path)
    assert path.read_text() == "text,note\n"


def test_only_messages_are_classified():
    assert texts(CASES / "title.csv") == ["头疼怎么办", "吃什么药", "发烧"]
    for name in ("massive.jsonl", "hwu.csv", "paddlehub-tags.tsv", "labelstudio-full.json"):
        assert texts(CASES / name)[0] == "我想去成都玩两天"
    with pytest.raises(UserError, match=r'line 2: a quote \("\) opens here'):
        texts(CASES / "stray.csv")
    with pytest.raises(UserError, match="HTML"):
        texts(CASES / "html.xls")


def test_nothing_has_a_name_until_the_output_is_whole(tmp_path):
    with open_writer(tmp_path / "o.csv") as writer:
        writer.write(InputChunk.from_columns({"text": ["a"]}), [{"label": "b"}])
        assert os.name == "nt" or not list(tmp_path.iterdir())


def test_old_parts_are_cleared_and_fresh_ones_named(save, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("tfshorttext"), "propagate", True)
    old, fresh, own = (save(f".{name}.part", "x") for name in ("a" * 32, "b" * 32, "mine"))
    for path in (old, own):
        os.utime(path, (0, 0))
    predict(save("a.txt", "a\n"), tmp_path / "o.csv")
    assert [path.exists() for path in (old, fresh, own)] == [False, True, True]
    assert fresh.name in caplog.text


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("name, rows", [("o.csv", 3000), ("o.xlsx", 3000), ("o.xlsx", 1)])
def test_a_full_disk_is_a_message(save, tmp_path, name, rows):
    resource = pytest.importorskip("resource")
    output, source = save(name, "old"), save("a.txt", "hello\n" * rows)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
    try:
        with pytest.raises(UserError, match="Cannot write .*Make room"):
            predict(source, output)
        gc.collect()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert output.read_text() == "old"
    assert {path.name for path in tmp_path.iterdir()} == {"a.txt", name}


@pytest.mark.parametrize("name", ["o.csv", "o.xlsx"])
def test_a_failure_leaves_the_old_output(save, tmp_path, name):
    output = save(name, "old")
    with pytest.raises(UserError, match="line 5002"):
        predict(save("a.csv", "id,text\n" + "1,a\n" * 5000 + "1,a,b\n"), output)
    assert output.read_text() == "old"
    assert {path.name for path in tmp_path.iterdir()} == {"a.csv", name}


def test_unusable_outputs(save):
    source = save("a.txt", "a\n")
    with pytest.raises(UserError, match="ends in .csv"):
        predict(source, source.with_suffix(".pdf"))
    with pytest.raises(UserError, match="Cannot write"):
        predict(source, source / "o.csv")


def test_memory_does_not_grow_with_the_file(save, tmp_path, monkeypatch):
    monkeypatch.setattr("tfshorttext.data.read.inputs.CHUNK_ROWS", 100)
    monkeypatch.setattr("tfshorttext.data.formats.source.HEAD_BYTES", 1000)

    def peak(rows):
        source = save("a.csv", "id,text\n" + f"1,{'a' * 600}\n" * rows)
        tracemalloc.start()
        predict(source, tmp_path / "o.csv")
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    assert peak(2_000) * 1.2 > peak(20_000)
