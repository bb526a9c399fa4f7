"""Several labels a row, and labels with levels, in each shape that people save them."""

import json
import random
from pathlib import Path

import pytest

from tfshorttext.data.checks.problems import check
from tfshorttext.data.examples import Example, Examples
from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read import read_examples
from tfshorttext.data.splits import hold_out
from tfshorttext.errors import UserError

CASES = Path(__file__).parent / "cases"
SETS = {"退钱": ("退款",), "退钱，货呢": ("物流", "退款"), "货呢": ("物流",), "你好": ()}


def read(path, **options):
    return read_examples(path, ReadOptions(**options))


def lines(write):
    return "".join(f"{write(text, list(labels))}\n" for text, labels in SETS.items())


def joined(separator):
    return "text,label\n" + lines(lambda t, own: f'{t},"{separator.join(own) or "oos"}"')


def label_studio(text, labels):
    result = [{"from_name": "topic", "value": {"choices": labels}}] if labels else []
    return json.dumps({"data": {"text": text}, "annotations": [{"result": result}]})


SHAPES = {
    "doccano.jsonl": lines(lambda t, own: json.dumps({"text": t, "label": own})),
    "no-key.jsonl": lines(
        lambda t, own: json.dumps({"text": t} | ({"intents": own} if own else {}))
    ),
    "studio.jsonl": lines(label_studio),
    "pandas.csv": "text,labels\n" + lines(lambda t, own: f'{t},"{own}"'),
    "fasttext.txt": lines(lambda t, own: f"__label__{' __label__'.join(own or ['oos'])} {t}"),
    "flags.csv": "id,文本,退款,物流\n1,退钱,1,0\n2,退钱，货呢,1,1\n3,货呢,0,1\n4,你好,0,0\n",
    "ticks.csv": "退款,物流,文本\n√,,退钱\n是,√,退钱，货呢\n,1.0,货呢\n,,你好\n",
    "numbered.csv": "文本,标签1,标签2\n退钱,退款,\n退钱，货呢,退款,物流\n货呢,物流,\n你好,oos,\n",
    **{f"joined{i}.csv": joined(s) for i, s in enumerate(["|", ", ", "，", "；", "、", "+", "\n"])},
}


@pytest.mark.parametrize("name", SHAPES)
def test_every_shape_gives_the_same_rows(save, name):
    examples = read(save(name, SHAPES[name]))
    assert examples.task == "multilabel"
    assert examples.rows == [Example(text, labels=labels) for text, labels in SETS.items()]


@pytest.mark.parametrize("name", ["ft-comma-multi.txt", "labelstudio-multichoice.csv"])
def test_cases_with_several_labels(name):
    examples = read(CASES / name)
    assert (examples.task, len(examples), examples.rows[0].labels) == (
        "multilabel",
        36,
        ("出行", "天气"),
    )
    assert check(examples).labels.keys() == {"天气", "出行", "住宿"}


@pytest.mark.parametrize("separator", ["/", "#", " ", "&"])
def test_a_separator_that_is_common_in_names_is_asked_about(save, separator):
    path = save("a.csv", joined(separator))
    with pytest.raises(UserError, match=f"line 3.*--label-separator '{separator}'"):
        read(path)
    assert [row.labels for row in read(path, label_separator=separator).rows] == [*SETS.values()]
    for options in {"label_separator": "none"}, {"task": "classification"}:
        assert read(path, **options).rows[1].label == f"物流{separator}退款"


def test_a_name_with_a_separator_stays_whole(save):
    assert read(save("a.csv", "text,label\na,退货、换货\nb,c++\nc,物流\n")).task == "classification"
    path = save("b.csv", "text,label\na,退货、换货政策\nb,退货\n")
    with pytest.raises(UserError, match="line 2: '退货、换货政策' may be one label or several"):
        read(path)
    # A model's own labels settle it, and so does a list.
    rows = read_examples(path, task="multilabel", known=["退货、换货政策"]).rows
    assert rows[0].labels == ("退货、换货政策",)
    listed = '{"text": "a", "label": ["x,y"]}\n{"text": "b", "label": ["x", "y"]}\n'
    assert read(save("c.jsonl", listed)).rows[0].labels == ("x,y",)


def test_lists_of_one_are_single_labels_and_an_empty_one_is_skipped(save):
    records = ({"text": t, "label": own} for t, own in (("a", ["x"]), ("b", []), ("c", ["y"])))
    examples = read(save("a.jsonl", "\n".join(map(json.dumps, records))))
    assert examples.rows == [Example("a", "x"), Example("c", "y")]
    assert "Skipped 1 row: no label (first on line 2)." in check(examples).warnings


def test_what_cannot_be_read_names_its_line(save):
    with pytest.raises(UserError, match="line 2: it has several labels"):
        read(save("a.jsonl", SHAPES["doccano.jsonl"]), task="classification")
    with pytest.raises(UserError, match="line 22: the label column 'b' must hold 0 or 1, not '2'"):
        read(save("b.csv", "text,a,b\n" + "x,1,0\n" * 20 + "y,1,2\n"))


def test_other_columns_are_not_taken_for_labels(save):
    body = "".join(f"问{i},{'甲乙'[i % 2]},{i % 2},{i // 9 % 2},p{i}\n" for i in range(20))
    rows = read(save("a.csv", f"text,label,vip,new,parent\n{body}")).rows
    assert {row.label for row in rows} == {"甲", "乙"}
    with pytest.raises(UserError, match="second label than 'category'"):
        read(save("a.csv", f"text,category,tag1,tag2,x\n{body}"))
    with pytest.raises(UserError, match="--label-column 2,3,4"):
        read(path := save("a.csv", f"text,去向,vip,new,x\n{body}"))
    assert read(path, label_column="vip,new").rows[9].labels == ("new", "vip")


def test_the_users_out_of_scope_label_is_no_label(save):
    path = save("a.csv", joined("|").replace("oos", "其他"))
    assert read(path, out_of_scope_label="其他").rows[-1].labels == ()
    with pytest.raises(UserError, match="no row has the --out-of-scope-label"):
        check(read(path, out_of_scope_label="其它"))


def test_intents_beside_slots_can_be_several(save):
    rows = [("去成都", ["出行", "天气"], [[1, 3, "city"]]), ("你好", [], [])]
    records = (dict(zip(("text", "intents", "entities"), row, strict=True)) for row in rows)
    examples = read(save("a.jsonl", "\n".join(map(json.dumps, records))))
    assert (examples.task, [r.labels for r in examples.rows]) == ("slots", [("出行", "天气"), ()])


@pytest.mark.parametrize(
    "header, options",
    [
        ("一级分类,二级分类", {}),
        ("类别,子类别", {}),
        ("业务大类,业务小类", {}),
        ("category,Sub-Category", {}),
        ("level_1,level_2", {}),
        ("label1,label2", {}),
        ("部门,事项", {"label_column": "部门,事项"}),
    ],
)
def test_level_columns_become_paths(save, header, options):
    body = "a,售后,退款\nb,,换货\nc,物流,催单\nd,物流,\n"
    examples = read(save("a.csv", f"text,{header}\n{body}"), **options)
    assert [row.label for row in examples.rows] == [
        "售后##退款",
        "售后##换货",
        "物流##催单",
        "物流",
    ]


def test_paths(save):
    assert len(check(read(CASES / "two_level.csv")).labels) == 12
    swapped = read(save("a.csv", "二级意图,text,一级意图\n退款,a,售后\n"))
    other = read(save("b.csv", "text,label\na,售后 > 退款\n"), level_separator=">")
    assert swapped.rows == other.rows == [Example("a", "售后##退款")]
    # PaddleNLP lists a label's ancestors beside it.
    both = read(save("c.tsv", "text\tlabel\na\t售后,售后##退款,物流\nb\t售后,售后##换货\n"))
    assert [row.labels for row in both.rows] == [("售后##退款", "物流"), ("售后##换货",)]


def test_a_split_keeps_a_share_of_each_rare_label():
    draw = random.Random(0)
    sets = [("common", f"rare{i % 20}") for i in range(100)] + [("common",)] * 200
    rows = [Example(f"text {i}", labels=own) for i, own in enumerate(draw.sample(sets, 300))]
    _, held = hold_out(Examples("multilabel", rows), 0.2, seed=0)
    assert check(held).labels == {"common": 60} | {f"rare{i}": 1 for i in range(20)}
