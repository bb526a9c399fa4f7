"""The recorded results, and the tables in docs/ that are drawn from them."""

import json
import re

import pytest
import tensorflow as tf

from reproduction.papers import PAPERS
from reproduction.run import subset
from reproduction.slot_readings import LetterFeatures
from reproduction.tag_scores import tag_scores
from reproduction.trial import DOCS, RESULTS
from tfshorttext.data.examples import Example, Examples, Span, Splits
from tfshorttext.text.lexicon import SINGLE
from tfshorttext.text.preprocessor import Preprocessor, TextSettings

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


def test_a_subset_leaves_out_a_label_and_keeps_each_part_apart():
    def part(name):
        rows = [Example(f"{name} {n} {n * 7919}", "abc"[n % 3]) for n in range(300)]
        return Examples("classification", rows)

    found = subset(Splits(part("train"), part("dev"), part("test")), 60, without="c")
    assert [len(own) for own in vars(found).values()] == [60, 10, 20]
    for name, own in vars(found).items():
        assert {(row.text.split()[0], row.label) for row in own.rows} == {(name, "a"), (name, "b")}


def test_each_word_is_a_key_at_its_first_letter():
    class OfWords:
        intents, vocabularies = None, {}

        def read(self, text):
            return Preprocessor(TextSettings())(text), None

        def __call__(self, text, tokens):
            words = tf.constant([[7, 8], [9, 0]])
            marks, boundaries = words[..., None] * 2, tf.sign(words) * SINGLE
            return {"words": words, "marks": marks, "boundaries": boundaries}

    text, features = tf.constant(["to sfo", "ot"]), LetterFeatures(OfWords(), ["to sfo"])
    batch = {k: v.numpy() for k, v in features(text, features.read(text)[0]).items()}
    assert batch["words"].tolist() == [[7, 0, 0, 8, 0, 0], [9, 0, 0, 0, 0, 0]]
    assert (batch["marks"][..., 0] == 2 * batch["words"]).all()
    assert ((batch["boundaries"] == SINGLE) == (batch["words"] > 0)).all()
    assert batch["ids"][1].tolist() == [batch["ids"][0, 1], batch["ids"][0, 0], 0, 0, 0, 0]
