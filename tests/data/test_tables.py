"""CSV, TSV, Excel and DataFrames, as people save them."""

import csv
import io
import tempfile
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read.labelled import read_examples
from tfshorttext.errors import UserError

ROWS = [
    ("我想提前還款", "還款"),
    ("信用卡怎麼還錢", "還款"),
    ("額度為什麼降了", "額度"),
    ("怎麼提高額度", "額度"),
]
BODY = "".join(f"{text},{label}\n" for text, label in ROWS)
CSV = "text,label\n" + BODY


def labelled(path, **options):
    return [(row.text, row.label) for row in read_examples(path, ReadOptions(**options)).rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "big5", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(save, encoding, end):
    assert labelled(save("a.csv", CSV.replace("\n", end), encoding)) == ROWS


def test_the_encoding_option_overrides(save):
    path = save("a.csv", "text,label\nпривет,a\n", "koi8-r")
    assert labelled(path, encoding="koi8-r") == [("привет", "a")]
    with pytest.raises(UserError, match="Unknown --encoding"):
        labelled(path, encoding="base64")
    with pytest.raises(UserError, match="not valid utf-16"):
        labelled(path, encoding="utf-16")


def test_a_damaged_byte_is_named_by_line(save):
    with pytest.raises(UserError, match="line 6: it is not valid utf-8.*--encoding"):
        labelled(save("a.csv", CSV.encode() + b"\xff,a\n" + BODY.encode()))


def test_chinese_after_a_long_ascii_start(save, monkeypatch):
    monkeypatch.setattr("tfshorttext.data.formats.source.HEAD_BYTES", 10)
    assert labelled(save("a.csv", CSV)) == ROWS


@pytest.mark.parametrize(
    "content",
    [
        BODY,
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        CSV.replace(",", "|"),
        CSV.replace(",", "，"),
        CSV.replace("\n", ",\n"),
        CSV.replace("\n", "\n\n,\n"),
        "sep=,\n" + CSV,
        "问题,意图\n必填，30字以内,必填\n" + BODY,
        f"```csv\n{CSV}```\n",
        "label, text\n" + "".join(f"{y}, {x}\n" for x, y in ROWS),
        "label,text\n" + "".join(f"{y},{x}\n" for x, y in [*ROWS, ("合计", 4)]),
        "客服记录, 三月导出\n\n" + CSV,
        "客服记录\n" + BODY,
        " Question , INTENT \n" + BODY,
        "问题（必填）,类别\n" + BODY,
        "customer_text,业务分类\n" + BODY,
        "标签,序号,文本\n" + "".join(f"{y},{i},{x}\n" for i, (x, y) in enumerate(ROWS)),
        "".join(f"{i},{y},{x}\n" for i, (x, y) in enumerate(ROWS)),
        ",text,label\n" + "".join(f"{i},{x},{y}\n" for i, (x, y) in enumerate(ROWS)),
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_layouts(save, name, content):
    assert labelled(save(name, content)) == ROWS


def test_values_stay_strings(save):
    rows = [("007", "007"), ("NA", "NA"), ("null", "null"), ("1.50", "1.0"), ("nan", "None")]
    assert labelled(save("a.csv", "text,label\n" + "\n".join(map(",".join, rows)))) == rows


def test_a_very_long_first_text(save):
    assert labelled(save("a.csv", "好" * 1_200_000 + ",還款\n" + BODY))[1:] == ROWS


def test_a_label_called_question_is_not_a_header(save):
    path = save("a.tsv", "how much is it\tquestion\nwhere is it\tquestion\nthanks a lot\tchat\n")
    assert labelled(path)[0] == ("how much is it", "question")


def test_stray_quotes_swallow_no_rows(save):
    rows = [('"花呗 怎么还', "a"), ("没有引号", "b"), ('屏幕 15"', "a"), ('"借呗"是什么', "b")]
    assert labelled(save("a.tsv", "text\tlabel\n" + "\n".join(map("\t".join, rows)))) == rows


TEXTS = st.text(st.sampled_from('花呗ab1 ,;|"\n\\\u2028😀'), min_size=1).filter(str.strip)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.tuples(TEXTS, st.sampled_from("xy")), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_the_csv_module_writes_is_read_back(rows, delimiter, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows([("text", "label"), *rows])
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.csv").write_bytes(text.getvalue().encode())
        assert labelled(Path(folder, "a.csv")) == rows


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [
                *',\t"\n\n[]{}: 0好',
                '"text"',
                "label",
                "slots",
                "__label__",
                " O\n",
                " B-x\n",
                "nlu:",
            ]
        ),
        max_size=25,
    ),
    st.sampled_from(["a.csv", "a.txt", "a.json", "a.jsonl", "a.yml", "a.conll"]),
)
def test_any_text_gives_rows_or_a_message(pieces, name):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes("".join(pieces).encode())
        try:
            assert all(row.text.strip() for row in read_examples(Path(folder, name)).rows)
        except UserError as error:
            assert name in str(error)


def test_skipped_rows_are_counted_with_their_first_line(save):
    examples = read_examples(
        save("a.csv", CSV + '"两\n行",額度\n,額度\n没标签,\n也没有\ntext,label\n')
    )
    assert [row.line for row in examples.rows] == [2, 3, 4, 5, 6]
    assert set(examples.notes) >= {
        "Skipped 1 row: no text (first on line 8).",
        "Skipped 2 rows: no label (first on line 9).",
        "Skipped 1 row: the header again (first on line 11).",
    }


@pytest.mark.parametrize("header", ["", "sentence1,sentence2,label\n", "句子1,句子2,是否相似\n"])
@pytest.mark.parametrize("no, yes", [("0", "1"), ("0.0", "1.0"), ("FALSE", "true"), ("否", "是")])
def test_pairs(save, header, no, yes):
    examples = read_examples(
        save("a.csv", f"{header}怎么还款,如何还钱,{yes}\n怎么还款,怎么借钱,{no}\n")
    )
    assert examples.task == "similarity"
    assert [(row.text_b, row.label) for row in examples.rows] == [
        ("如何还钱", "1"),
        ("怎么借钱", "0"),
    ]


def test_a_knowledge_base(save):
    examples = read_examples(save("a.csv", "问题,答案\n怎么还款,点“还款”。\n天气如何,\n"))
    assert examples.task == "faq"
    assert [(row.answer, row.label) for row in examples.rows] == [("点“还款”。", None), ("", None)]
    as_faq = read_examples(save("b.csv", CSV), task="faq")
    assert [(row.text, row.answer) for row in as_faq.rows] == ROWS


def test_a_knowledge_base_with_other_wordings(save):
    path = save(
        "a.csv", '标准问,相似问,答案\n怎么还款,"如何还钱||在哪还\n还款入口",点还款\n额度,,看首页\n'
    )
    rows = read_examples(path).rows
    assert [row.text for row in rows] == ["怎么还款", "如何还钱", "在哪还", "还款入口", "额度"]
    assert [row.answer for row in rows] == ["点还款"] * 4 + ["看首页"]


def test_answers_beside_labels(save):
    path = save("a.csv", "department,title,ask,answer\n内科,头疼,很疼,休息\n")
    (row,) = read_examples(path).rows
    assert (row.text, row.label, row.answer) == ("头疼", "内科", "休息")
    assert read_examples(path, task="faq").rows[0].answer == "休息"


def test_columns_by_name_or_number(save):
    path = save("a.csv", "原话,去向\n" + BODY)
    assert labelled(path, text_column="原话", label_column="去向") == ROWS
    assert labelled(path, text_column="2", label_column="1", header=True)[0] == ROWS[0][::-1]
    with pytest.raises(UserError, match="--label-column 'x' does not name one column.*去向"):
        labelled(path, text_column="原话", label_column="x")


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "no rows"),
        ("text,label\n", "no rows"),
        ("text\nhello, you\n", "needs the label"),
        ("text,user\n" + BODY, "--label-column.*2 'user'"),
        ("foo,bar\n" + BODY * 2, "--text-column and --label-column.*--no-header"),
        ("title,content,label\na,b,c\n", "'title' and 'content'.*--text-column"),
        ("我想提前还款,点击还款按钮\n额度怎么降了,系统自动评估\n", "--task faq"),
        (CSV + "你好,再见,還款\n", "line 6: it has 3 cells"),
        ('"text","label"\n"a","b', "line 2: its quotes do not pair up"),
        ("q1,q2,label\na,b,1\nc,d,2\n", "line 3: .*a pair's label must be 0 or 1"),
        ("甲一,乙一,1\n甲二,乙二,0\n甲三,乙三,2\n", "line 3: .*a pair's label must be 0 or 1"),
    ],
)
def test_refusals_name_the_cause(save, content, message):
    with pytest.raises(UserError, match=message):
        read_examples(save("a.csv", content))


def test_a_hierarchy_is_not_multi_label(save):
    labels = ["card|lost", "card|new", "phone|lost", "phone|new"]
    path = save("a.csv", "text,label\n" + "".join(f"x,{label}\n" for label in labels))
    assert [label for _, label in labelled(path)] == labels


def test_wrong_paths_and_tasks(save, tmp_path):
    with pytest.raises(UserError, match="no such file"):
        read_examples(tmp_path / "missing.csv")
    with pytest.raises(UserError, match="a folder must hold seq.in"):
        read_examples(tmp_path)
    with pytest.raises(UserError, match="--text-b-column"):
        read_examples(save("a.csv", CSV), task="similarity")
    with pytest.raises(UserError, match="marks no slots"):
        read_examples(save("a.csv", CSV), task="slots")
    with pytest.raises(UserError, match="sentence pairs"):
        read_examples(save("a.csv", "q1,q2,label\na,b,1\n"), task="classification")


def test_excel_with_a_title_numbers_and_merged_labels(workbook):
    rows = [["三月记录"], [], ["问题", "类别"], ["007", 1], [95588, None], [], ["NA", 2.0]]
    assert labelled(workbook(["B4:B5"], 表=rows)) == [("007", "1"), ("95588", "1"), ("NA", "2")]


def test_excel_sheets(workbook):
    table = [("text", "label"), *ROWS]
    assert labelled(workbook(说明=[["请看下一页"]], 数据=table)) == ROWS
    two = workbook(train=table, dev=table[:2])
    with pytest.raises(UserError, match="--sheet.*'train', 'dev'"):
        labelled(two)
    assert labelled(two, sheet="dev") == ROWS[:1]


def test_old_excel(tmp_path):
    book = pytest.importorskip("xlwt").Workbook()
    sheet = book.add_sheet("表")
    for number, text in enumerate(["问题", "怎么还款", "如何还钱"]):
        sheet.write(number, 0, text)
    sheet.write(0, 1, "类别")
    sheet.write_merge(1, 2, 1, 1, 1)
    book.save(tmp_path / "a.xls")
    assert labelled(tmp_path / "a.xls") == [("怎么还款", "1"), ("如何还钱", "1")]


def test_a_cut_workbook(workbook, save):
    with pytest.raises(UserError, match="damaged"):
        labelled(save("cut.xlsx", workbook(a=ROWS).read_bytes()[:900]))


def test_data_frames():
    frame = pd.DataFrame({"Text": ["a", None, "c", "d"], "label": [1, 1, None, 2]}, index=[9] * 4)
    assert labelled(frame) == [("a", "1"), ("d", "2")]
    assert labelled(pd.DataFrame(ROWS)) == ROWS
    with pytest.raises(UserError, match="DataFrame, not a tuple"):
        labelled(ROWS)
