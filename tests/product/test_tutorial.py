"""The tutorial's commands and code, run in the order that a reader meets them."""

import re
import shlex
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def steps(page):
    text = (DOCS / page).read_text("utf-8").replace("\\\n", "")
    return re.findall(r"```(sh|python)\n(.*?)```", text, re.DOTALL)


def test_the_tutorial_ends_with_a_better_model(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = {}
    for language, code in steps("tutorial.md"):
        if language == "python":
            exec(code, {})
        # `serve` never returns, and has tests of its own.
        for line in re.findall(r"^tfshorttext (?!serve)(.*)", code, re.MULTILINE):
            command = shlex.split(line)
            status, results[command[0]], errors = cli(*command)
            assert status == 0, errors
    assert list(results) == ["check", "train", "predict", "audit", "suggest", "compare"]
    assert results["predict"][0]["explanation"]["nearest"]
    assert results["audit"][0]["likely_wrong"] >= 5
    assert sum("险" in row["text"] for row in results["suggest"][0]["suggestions"]) >= 5
    assert results["compare"][0]["better"]


def test_the_chinese_tutorial_has_the_same_steps():
    assert steps("tutorial.zh.md") == steps("tutorial.md")
