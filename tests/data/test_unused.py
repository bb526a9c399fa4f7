"""Every column is read, named as unused, or asked about."""

import json

import pytest

from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read import read_examples
from tfshorttext.errors import UserError

PAIRS = "怎么还款,如何还钱,1\n额度降了,想借点钱,0\n卡丢了,卡不见了,1\n"
ENTRY = [("怎么退货", "申请"), ("如何退货", "申请"), ("退货流程", "申请")]


def read(path, **options):
    return read_examples(path, ReadOptions(**options))


def test_unused_columns_keys_and_sheets_are_named(save, workbook):
    notes = read(save("a.csv", "id,text,label,label_id,\n1,a,x,0,\n2,b,y,1,\n")).notes
    assert "Left unused: the columns 'id', 'label_id'." in notes
    document = {"meta": {"by": "x"}, "data": [{"text": "a", "label": "b"}]}
    assert "Left unused: the key 'meta'." in read(save("a.json", json.dumps(document))).notes
    path = workbook(
        hide=["旧"], 旧=[["text", "label"], ["a", "old"]], 新=[["问题", "去向"], ["b", "new"]]
    )
    examples = read(path, label_column="2")
    assert examples.rows[0].label == "new" and "the sheet '旧'" in examples.notes[1]


@pytest.mark.parametrize(
    "header", ["问题,相似问题,标签", "query,candidate_question,label", "用户问,标准问,label"]
)
def test_a_second_text_beside_0_and_1_makes_pairs(save, header):
    path = save("a.csv", f"{header}\n{PAIRS}")
    row = read(path).rows[0]
    assert {row.text, row.text_b} == {"怎么还款", "如何还钱"}
    with pytest.raises(UserError, match="sentence pairs"):
        read(path, task="classification")
    assert len(read(path, task="classification", text_column="1")) == 3


@pytest.mark.parametrize(
    "content, message, options, task",
    [
        (
            f"query,doc,label\n{PAIRS}",
            "--text-b-column 'doc'",
            {"text_b_column": "doc"},
            "similarity",
        ),
        (f"text,译文,label\n{PAIRS}", "--task", {"task": "classification"}, "classification"),
        (
            "text,category,topic_name\na,x,p\nb,x,q\nc,y,r\n",
            "finer",
            {"label_column": "category"},
            "classification",
        ),
        (
            "text,label,second_intent\na,x,y\nb,y,\n",
            "second label",
            {"label_column": "2"},
            "classification",
        ),
        (
            "text,label,issue\n" + "a,x,卡丢\nb,x,盗刷\nc,y,提额\n" * 3,
            "finer",
            {"label_column": "issue"},
            "classification",
        ),
        (
            "问题,口语,答案\n怎么退货,怎么退货呀,申请\n多久发货,多久能发货,两天\n",
            "other wordings",
            {"text_column": "问题"},
            "faq",
        ),
        (
            "text,label,split\na,x,train\nb,y,test\n",
            "--where split=train",
            {"where": "split=train"},
            "classification",
        ),
    ],
)
def test_a_column_that_could_matter_is_asked_about(save, content, message, options, task):
    with pytest.raises(UserError, match=message):
        read(path := save("a.csv", content))
    assert read(path, **options).task == task


def test_remarks_dates_and_ids_beside_0_and_1_are_no_second_text(save):
    rows = (f"很好的店{i},复核过第{i}遍,2024-01-0{i} 10:00,u{i}x7,{i % 2}\n" for i in range(6))
    assert read(save("a.csv", "text,备注,at,by,label\n" + "".join(rows))).task == "classification"


@pytest.mark.parametrize(
    "content",
    [
        "问题1,问题2,问题3,答案\n怎么退货,如何退货,退货流程,申请\n",
        "标准问,相似问,,答案\n怎么退货,如何退货,退货流程,申请\n",
        "Question,Alt question 1,Alt question 2,Answer\n怎么退货,如何退货,退货流程,申请\n",
        "标准问题,用户问法,答案\n怎么退货,如何退货,申请\n怎么退货,退货流程,申请\n",
        "标准问,相似问,答案\n怎么退货,,申请\n,如何退货,\n\n,退货流程,\n",
        "编号,问题,答案\n1,怎么退货,申请\n1,如何退货,\n1,退货流程,\n",
        json.dumps([{"questions": [text for text, _ in ENTRY], "answer": "申请"}]),
    ],
)
def test_wordings_across_columns_and_down_rows(save, content):
    assert [(row.text, row.answer) for row in read(save("a.txt", content)).rows] == ENTRY


def test_a_new_question_with_no_answer_does_not_continue_the_entry_above(save):
    path = save("a.csv", "标准问,相似问,答案\n怎么退货,,申请\n怎么退学,,\n,如何退学,\n")
    assert [row.answer for row in read(path).rows] == ["申请", "", ""]


@pytest.mark.parametrize(
    "content, message",
    [
        ('text,label\n"[""a"", ""b""]",x\n"{""a"": 1}",y\n', "holds JSON"),
        ('text,label\na,"{""a"": 1}"\n', "label is an object"),
        ("text,label\nO B-x,a\nO O,b\n", "holds tags"),
    ],
)
def test_json_and_tags_are_not_taken_for_text(save, content, message):
    with pytest.raises(UserError, match=message):
        read(save("a.csv", content))


def test_a_message_called_total_is_kept(save):
    assert len(read(save("a.csv", "text,label\nmy bill,1\ntotal,1\nhi,2\nTotal,3\n"))) == 3


def test_the_wordings_of_a_skipped_entry_do_not_join_the_one_above(save):
    path = save("a.csv", "标准问,相似问,答案\n怎么退货,#N/A,申请\n多久发货,,#REF!\n,几天发,\n")
    assert [(row.text, row.answer) for row in read(path).rows] == ENTRY[:1]
