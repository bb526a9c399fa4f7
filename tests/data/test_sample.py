from collections import Counter

import pytest

from tfshorttext.data.examples import Span, is_out_of_scope
from tfshorttext.data.sample import load_sample

TASKS = ["classification", "similarity", "slots", "faq"]


def texts(examples):
    return {text for row in examples.rows for text in (row.text, row.text_b) if text}


def all_rows(task):
    sample = load_sample(task)
    return sample.train.rows + sample.test.rows


@pytest.mark.parametrize("task", TASKS)
def test_parts_are_repeatable_share_no_message_and_say_what_they_are(task):
    sample = load_sample(task)
    assert sample == load_sample(task)
    assert sample.train.task == sample.test.task == task
    assert texts(sample.train).isdisjoint(texts(sample.test))
    assert "model-written" in sample.train.notes[0]


def test_messages_are_distinct_and_every_intent_is_in_both_parts():
    sample, rows = load_sample("classification"), all_rows("classification")
    assert len({row.text for row in rows}) == len(rows) > 1000
    labels = {row.label for row in sample.train.rows}
    assert labels == {row.label for row in sample.test.rows}
    assert sum(map(is_out_of_scope, labels)) == 1
    assert not any(row.spans or row.answer for row in rows)


def test_slot_marks_become_offsets():
    rows = {row.text: row.spans for row in all_rows("slots")}
    assert rows["我想把5万存个三年"] == (Span("amount", 3, 5), Span("term", 7, 9))
    assert not set("[]()") & set("".join(rows))
    names = Counter(span.name for spans in rows.values() for span in spans)
    assert len(names) == 8
    assert min(names.values()) >= 20


def test_no_name_of_a_product_bank_channel_or_place_is_left_unmarked():
    rows = all_rows("slots")
    slots = [(span.name, row.text[span.start : span.end]) for row in rows for span in row.spans]
    names = {value for name, value in slots if name in ("product", "bank", "channel", "place")}
    for row in rows:
        marked = " ".join(row.text[span.start : span.end] for span in row.spans)
        assert not [name for name in names if name in row.text and name not in marked], row.text


@pytest.mark.parametrize("part", ["train", "test"])
def test_pairs_are_balanced_and_match_exactly_when_their_answers_do(part):
    answers = {row.text: row.answer for row in all_rows("faq")}
    intents = {row.text: row.label for row in all_rows("classification")}
    pairs = getattr(load_sample("similarity"), part).rows
    assert len({frozenset((row.text, row.text_b)) for row in pairs}) == len(pairs)
    assert all((answers[row.text] == answers[row.text_b]) == (row.label == "1") for row in pairs)
    others = [row for row in pairs if row.label == "0"]
    assert 2 * len(others) == len(pairs)
    assert 2 * sum(intents[row.text] == intents[row.text_b] for row in others) >= len(others)


def test_the_knowledge_base_answers_all_but_the_out_of_scope_questions():
    sample = load_sample("faq")
    known = {row.answer for row in sample.train.rows}
    assert None not in known
    assert {row.answer for row in sample.test.rows} == known | {None}
