import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tfshorttext.data.examples import Example, Examples, Span
from tfshorttext.data.splits import folds, hold_out
from tfshorttext.errors import UserError


def classes(**sizes):
    rows = [Example(f"{name} {i}", name) for name, size in sizes.items() for i in range(size)]
    return Examples("classification", rows)


def pairs(links):
    rows = [Example(f"s{a}", str(int(i % 4 == 0)), f"s{b}") for i, (a, b) in enumerate(links)]
    return Examples("similarity", rows)


def labels(examples):
    return Counter(row.label for row in examples.rows)


def sentences(examples):
    return {text for row in examples.rows for text in (row.text, row.text_b)}


def test_stratified_and_repeatable():
    examples = classes(a=100, b=30, c=10, alone=1)
    rest, held = hold_out(examples, 0.2, seed=1)
    assert labels(held) == {"a": 20, "b": 6, "c": 2}
    assert labels(rest)["alone"] == 1
    assert hold_out(examples, 0.2, seed=1)[1] == held != hold_out(examples, 0.2, seed=2)[1]


def test_many_small_classes_still_fill_the_held_part():
    assert len(hold_out(classes(**{f"c{i}": 3 for i in range(100)}), 0.1, 0)[1]) == 30


def test_slots_without_labels():
    rows = [Example(f"to {i}", spans=(Span("x", 0, 2),)) for i in range(50)]
    assert len(hold_out(Examples("slots", rows), 0.2, 0)[1]) == 10


ROWS = st.builds(Example, st.text("aAb ", min_size=1, max_size=3), st.sampled_from("xyz"))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(ROWS, min_size=1, max_size=30), st.floats(0.05, 0.95), st.integers(0, 9))
def test_nothing_is_lost_or_leaked(rows, fraction, seed):
    rest, held = hold_out(Examples("classification", rows), fraction, seed)
    assert Counter(rest.rows + held.rows) == Counter(rows)
    assert set(labels(rest)) == {row.label for row in rows}
    left, right = ({r.text.lower().replace(" ", "") for r in part.rows} for part in (rest, held))
    assert not left & right


def test_heavily_repeated_texts_still_give_a_held_part():
    examples = classes(a=2, b=2)
    assert len(hold_out(examples.with_rows(examples.rows * 20), 0.1, 0)[1]) == 20


def test_pairs_that_share_a_sentence_stay_together():
    examples = pairs((f"{g}.{i}", f"{g}.{i + 1}") for g in range(100) for i in range(4))
    for rest, held in [hold_out(examples, 0.2, 0), *folds(examples, 5, 0)]:
        assert labels(held) == {"0": 60, "1": 20}
        assert not sentences(rest) & sentences(held)
        assert not held.notes


def test_a_giant_component_is_cut_and_says_so():
    rng = random.Random(0)
    examples = pairs(rng.sample(range(300), 2) for _ in range(2000))
    for rest, held in [hold_out(examples, 0.2, 0), *folds(examples, 5, 0)]:
        assert labels(held) == pytest.approx({"0": 300, "1": 100}, rel=0.15)
        assert "share a sentence" in held.notes[-1] and rest.notes == held.notes
        left, right = ({frozenset((r.text, r.text_b)) for r in p.rows} for p in (rest, held))
        assert not left & right


def test_a_chain_is_cut_in_few_places():
    rest, held = hold_out(pairs((i, i + 1) for i in range(2000)), 0.2, 0)
    assert len(sentences(rest) & sentences(held)) < 30


def test_folds_hold_each_row_once():
    examples = classes(a=50, b=25, alone=1)
    parts = folds(examples, 5, 0)
    assert all(labels(held) == {"a": 10, "b": 5} and len(rest) == 61 for rest, held in parts)
    assert Counter(row for _, held in parts for row in held.rows) == Counter(examples.rows[:-1])


def test_impossible_splits():
    with pytest.raises(UserError, match="between 0 and 1"):
        hold_out(classes(a=9), 1, 0)
    with pytest.raises(UserError, match="too few different texts"):
        folds(classes(a=2, b=1, c=1), 3, 0)
