from tfshorttext.data.augment.paraphrases import swap_paraphrases
from tfshorttext.data.examples import Example


def pairs(*specs):
    return [Example(a, label, b) for a, b, label in specs]


def swapped(rows):
    return {row.text + row.text_b + row.label for row in swap_paraphrases(rows * 100)}


def test_exactly_the_pairs_that_follow_by_transitivity_appear():
    matches = {a + b + "1" for a in "abc" for b in "abc" if a != b}
    assert swapped(pairs("ab1", "bc1", "cx0")) == matches | {"ax0", "bx0", "cx0"}


def test_a_group_that_contradicts_itself_is_left_alone():
    assert swapped(pairs("ab1", "bc1", "ac0", "cx0")) == {"ab1", "bc1", "ac0", "cx0"}
