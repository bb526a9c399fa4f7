"""The recorded results, and the tables in docs/ that are drawn from them."""

import json
import re

import pytest

from reproduction.papers import PAPERS
from reproduction.tag_scores import tag_scores
from reproduction.trial import DOCS, RESULTS
from tfshorttext.data.examples import Example, Span

TABLES = [table for tables in PAPERS.values() for table in tables]


def test_every_result_is_in_a_table_and_names_its_commit_and_settings():
    trials = [trial for table in TABLES for trial in table.trials]
    owners = {trial.file(seed): trial for trial in trials for seed in range(trial.seeds)}
    files = list(RESULTS.glob("*/*.json"))
    assert files and set(files) <= owners.keys()
    for file in files:
        result, trial = json.loads(file.read_text("utf-8")), owners[file]
        assert re.fullmatch("[0-9a-f]{7}", result["commit"]), file
        assert result["settings"].items() >= {"model": trial.model, **trial.settings}.items(), file


@pytest.mark.parametrize("table", TABLES, ids=lambda table: f"{table.page}-{table.name}")
def test_a_page_shows_the_recorded_results(table):
    block = f"<!-- {table.name} -->\n{table.markdown()}\n<!-- end -->"
    assert block in (DOCS / table.page).read_text("utf-8")


def test_tags_give_credit_for_part_of_a_slot():
    row = Example("to new york 吧", spans=(Span("city", 3, 11),))
    scores = tag_scores([row], [{"slots": [{"name": "city", "start": 3, "end": 6}]}])
    # One of the slot's 2 tokens is found, and 3 of its 7 letters.
    expected = {"token_f1": 2 / 3, "token_accuracy": 3 / 4}
    assert scores == pytest.approx(
        expected | {"character_f1": 6 / 10, "character_accuracy": 6 / 10}
    )
