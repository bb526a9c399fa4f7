"""The examples in the READMEs, and the links in the docs."""

import re
import shlex
from pathlib import Path

import pandas as pd
import pytest

from tfshorttext.data.sample import load_sample

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_readmes_examples_run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = load_sample("classification").train.rows[:150]
    table = pd.DataFrame([(row.text, row.label) for row in rows], columns=["问题", "意图"])
    table.to_excel("客服问题.xlsx", index=False)
    lines = "".join(blocks("README.md", "sh")).splitlines()
    # `serve` never returns, and has tests of its own.
    commands = [
        shlex.split(line, comments=True)
        for line in lines
        if re.match("tfshorttext (?!serve)", line)
    ]
    assert [cli(*command[1:])[0] for command in commands] == [0] * 3
    (example,), names = blocks("README.md", "python"), {}
    exec(example, names)
    assert names["answer"]["label"] == "card"


def test_the_chinese_readme_has_the_same_examples():
    def code(page):
        return re.sub(r" *#.*", "", "".join(blocks(page, "(?:sh|python)")))

    assert code("README.zh.md") == code("README.md") != ""


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
