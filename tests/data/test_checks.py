import argparse
import json
import subprocess
import sys

import pytest

from tfshorttext.cli import check as command
from tfshorttext.data.checks.problems import check, require_trainable
from tfshorttext.data.examples import Example, Examples, Span
from tfshorttext.errors import UserError

MESSY = "text,label\nPay now,repay\npay NOW,repay\npay now,limit\nraise it,Limit\nlost,\n"


def run(capsys, *arguments, as_json=True):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    command.run(parser.parse_args(list(map(str, arguments)), argparse.Namespace(json=as_json)))
    return capsys.readouterr().out


def test_findings(save, capsys):
    dev = save("dev.csv", "text,label\nhello,greet\nraise  it,limit\nmoon,oos\n")
    found = json.loads(run(capsys, save("a.csv", MESSY), "--dev", dev))
    assert (found["task"], found["rows"]) == ("classification", 4)
    assert found["labels"] == {"repay": 2, "limit": 1, "Limit": 1}
    assert (found["duplicates"], found["conflicts"], found["overlap"]) == (2, 1, {"dev": 1})
    assert found["similar_labels"] == [["limit", "Limit"]]
    assert (found["lengths"]["min"], found["lengths"]["max"]) == (7, 8)
    warnings = "\n".join(found["warnings"])
    assert "Skipped 1 row: no label (first on line 6)" in warnings
    assert "(first on line 4). Compare line 2" in warnings
    assert "lacks: 'greet'." in warnings


def test_the_report_for_people(save, capsys):
    path = save("a.tsv", "".join(f"[red]{i % 2}\ttext number {i}\n" for i in range(10)))
    report = run(capsys, path, "--label-column", "1", as_json=False)
    assert "classification, 10 rows" in report and "[red]0" in report
    assert "No problems found." in report


def test_check_imports_nothing_heavy(save):
    code = (
        "import sys; from tfshorttext.cli import check; from tfshorttext.data import checks, read;"
        "checks.check(read.read_examples(sys.argv[1]));"
        "print({'tensorflow', 'keras', 'pandas', 'sklearn'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", code, save("a.csv", MESSY)], text=True)
    assert output.strip() == "set()"


def test_a_pair_repeats_in_either_order():
    train = Examples("similarity", [Example("a", "1", "b"), Example("b", "0", "a")])
    found = check(train, test=Examples("similarity", [Example("a", "1", "c")]))
    assert (found.duplicates, found.conflicts, found.overlap) == (1, 1, {"test": 0})
    assert any("share a sentence" in warning for warning in found.warnings)


def test_a_span_inside_a_word():
    rows = [
        Example("to Paris", spans=(Span("city", 3, 8),), line=1),
        Example("去北京吧", spans=(Span("city", 1, 3),), line=2),
        Example("to Berlin", spans=(Span("city", 4, 9),), line=3),
    ]
    found = check(Examples("slots", rows))
    assert found.slots == {"city": 3}
    assert found.warnings[0].endswith("misaligned: 1 row (first on line 3).")


def test_files_of_different_tasks():
    with pytest.raises(UserError, match="Give files of one kind"):
        check(Examples("classification", [Example("a", "x")]), Examples("faq", [Example("a")]))


@pytest.mark.parametrize(
    "task, rows, message",
    [
        ("classification", [Example("a", "x"), Example("b", "x")], "only one class, 'x'"),
        ("similarity", [Example("a", "1", "b"), Example("c", "1", "d")], "only one class, '1'"),
        ("classification", [Example("a", "x"), Example("A", "x"), Example("b", "y")], "too few"),
        ("slots", [Example("a"), Example("b")], "no row marks a slot"),
        ("faq", [Example("a", answer="")], "no question has an answer"),
    ],
)
def test_untrainable_data(task, rows, message):
    with pytest.raises(UserError, match=message):
        require_trainable(Examples(task, rows))
    assert message in check(Examples(task, rows)).warnings[-1]


def test_questions_not_to_answer_are_kept_and_described(save, capsys):
    path = save(
        "a.csv", "标准问,相似问,答案\n怎么退货,如何退货,点申请\n,想退货,\n怎么退学,如何退学,\n"
    )
    found = json.loads(run(capsys, path))
    assert (found["rows"], found["warnings"]) == (5, [])
    assert found["notes"][-1].endswith("learns not to answer: 2 rows (first on line 4).")


def test_several_files_are_checked_as_one(save, capsys):
    first, second = save("a.csv", "text,label\nhi,a\n"), save("b.csv", "text,label\nyo,b\nhi,b\n")
    found = json.loads(run(capsys, first, second))
    assert found["labels"] == {"a": 1, "b": 2}
    assert f"line 3 of {second}). Compare line 2 of {first}" in found["warnings"][1]
