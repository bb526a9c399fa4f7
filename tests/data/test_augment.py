import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tfshorttext.data.augment.edits import augment, parse_times
from tfshorttext.data.examples import Example, Span
from tfshorttext.errors import UserError

FIXED = ["不", "没有", "无法", "500", "三", "not", "don't", "twenty"]
FREE = ["借款", "额度", "怎么", "的", "loan", "card"]
SYNONYMS = {
    "借款": ["贷款", "不借"],
    "没有": ["缺少"],
    "500": ["600"],
    "的": ["之"],
    "loan": ["credit"],
}


def by_spaces(texts):
    return [text.split() for text in texts]


def variants(text, **options):
    rows = augment([Example(text, "x")], 100, by_spaces, SYNONYMS, **options)
    return {row.text for row in rows[1:]}


def test_all_four_operations_are_used():
    assert variants("借款 额度") == {
        *("贷款额度", "贷款借款额度", "借款贷款额度"),
        *("额度借款", "借款", "额度"),
    }


def test_english_words_stay_apart():
    assert {"credit card", "card loan"} <= variants("loan card")


def test_stop_words_get_no_synonyms():
    assert any("之" in text for text in variants("额度 的"))
    assert not any("之" in text for text in variants("额度 的", stop_words={"的"}))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(FIXED + FREE), min_size=1, max_size=25), st.integers(0, 99))
def test_negations_and_numbers_are_kept_in_order_and_none_is_added(words, seed):
    rows = augment([Example(" ".join(words))], 8, by_spaces, SYNONYMS, seed=seed)
    for row in rows:
        assert re.findall("|".join([*FIXED, "600"]), row.text) == [w for w in words if w in FIXED]


def test_copies_follow_the_originals_and_change_one_side_of_a_pair():
    pairs = [Example("借款 额度", "1", "怎么 借款"), Example("loan card", "0", "额度 的")]
    rows = augment(pairs, 20, by_spaces, SYNONYMS)
    assert rows[:2] == pairs
    assert [row.label for row in rows] == ["1", "0"] * 20
    changed = Counter(
        (row.text != pair.text, row.text_b != pair.text_b)
        for row, pair in zip(rows[2:], pairs * 19, strict=True)
    )
    assert changed.keys() == {(True, False), (False, True)}


def test_the_seed_decides_the_result():
    first, again, other = (
        augment([Example("借款 额度 怎么")], 9, by_spaces, SYNONYMS, seed=seed)
        for seed in (1, 1, 2)
    )
    assert first == again != other


def test_a_text_with_nothing_to_edit_is_repeated():
    assert variants("不 500") == {"不 500"}


def test_rows_with_slots_are_refused():
    with pytest.raises(UserError, match="slots"):
        augment([Example("借 500", spans=(Span("amount", 2, 5),))], 2, by_spaces, {})


def test_times_are_read_from_the_flag():
    assert [parse_times(value) for value in ("1x", "5X", "12")] == [1, 5, 12]


@pytest.mark.parametrize("value", ["0x", "-2x", "2.5x", "x", "101x", "many"])
def test_other_times_are_refused(value):
    with pytest.raises(UserError, match="such as 5x"):
        parse_times(value)
