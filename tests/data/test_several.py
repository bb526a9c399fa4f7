"""Several files, folders and gzipped files as one set of examples."""

import gzip

import pandas as pd
import pytest

from tfshorttext.data import limits
from tfshorttext.data.read import read_examples
from tfshorttext.errors import UserError

CSV = "text,label\n怎么还款,还款\n如何还钱,还款\n"
ROWS = [("怎么还款", "还款"), ("如何还钱", "还款"), ("额度降了", "额度")]


def labelled(source):
    return [(row.text, row.label) for row in read_examples(source).rows]


def test_a_list_of_sources_in_any_formats(save):
    first, frame = save("a.csv", CSV), pd.DataFrame(ROWS[2:], columns=["问题", "意图"])
    assert labelled([first, frame, str(first)]) == labelled((first, frame)) == ROWS


@pytest.mark.parametrize(
    "content, message",
    [
        ("q1,q2,label\na,b,1\n", "b.csv is similarity data, but .*a.csv is classification"),
        ("text,label\n", "b.csv: it has no rows"),
        ("text,label\nx,额度\ny,额度|提前还\n", "b.csv, line 3.*multi-label"),
    ],
)
def test_the_file_at_fault_is_named(save, content, message):
    with pytest.raises(UserError, match=message):
        read_examples([save("a.csv", CSV), save("b.csv", content)])


def test_a_rasa_project(save, tmp_path):
    save("config.yml", "language: zh\n")
    save("tests/nlu.yml", "nlu:\n- intent: tested\n  examples: |\n    - 不要训练\n")
    save("data/stories.yml", "stories: []\n")
    save("data/nlu/a.yml", "nlu:\n- intent: greet\n  examples: |\n    - 你好\n")
    save("data/nlu/b.md", "<!-- 出行\n-->\n## intent:go\n* 去[北京](city) <!-- 首都 -->\n")
    save("data/nlu/c.yml", "nlu:\n- lookup: city\n  examples: |\n    - 杭州\n")
    for folder in (tmp_path, tmp_path / "data"):
        examples = read_examples(folder)
        assert labelled(folder) == [("你好", "greet"), ("去北京", "go")]
        assert (examples.task, examples.lexicons) == ("slots", {"city": ["杭州"]})
        assert "the file 'stories.yml'" in " ".join(examples.notes)


@pytest.mark.parametrize(
    "files",
    [
        {
            "还款/1.txt": "怎么还款",
            "还款/2.txt": "如何还钱\n",
            "额度/1": "额度降了",
            "还款/.DS_Store": "\0",
        },
        {"还款/all.txt": "怎么还款\n\n如何还钱\n", "额度/all.txt": "额度降了\n"},
        {"还款.txt": "怎么还款\n如何还钱\n", "额度.txt": "额度降了\n", "README.md": "# 说明"},
        {"1.csv": CSV, "2.jsonl": '{"text": "额度降了", "label": "额度"}'},
        {"1.txt": CSV.replace(",", "\t"), "2.txt": "text\tlabel\n额度降了\t额度\n"},
    ],
)
def test_folders(save, tmp_path, files):
    for name, content in files.items():
        save(name, content)
    assert labelled(tmp_path) == ROWS


@pytest.mark.parametrize("names", [("all.csv", "test.csv"), ("train/a/1.txt", "dev/a/1.txt")])
def test_a_folder_with_a_test_part_is_not_trained_on_whole(save, tmp_path, names):
    for name in names:
        save(name, CSV)
    with pytest.raises(UserError, match="parts of a data set.*Name the ones"):
        read_examples(tmp_path)


def test_gzip(save, workbook, monkeypatch):
    sheet = workbook(a=[("text", "label"), *ROWS[:2]]).read_bytes()
    assert labelled(save("a.xlsx.gz", gzip.compress(sheet))) == ROWS[:2]
    packed = gzip.compress(CSV.encode("gbk"))
    assert labelled(save("a.csv.gz", packed)) == ROWS[:2]
    with pytest.raises(UserError, match="cut short"):
        labelled(save("a.csv.gz", packed[:-9]))
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    with pytest.raises(UserError, match="over the limit"):
        labelled(save("a.csv.gz", gzip.compress(CSV.encode() * 100)))
