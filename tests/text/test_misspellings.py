import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from tfshorttext.text.misspellings import Misspellings


def read(reader, texts):
    return [text.decode() for text in reader(tf.constant(texts, tf.string)).numpy()]


def test_only_the_misspelt_word_changes():
    reader = Misspellings(["cancel my mattress order", "my orders"], ["cancer", "##ing"])
    wanted = {
        "Cancle  my MATRESS, ordr#12 是吗": "cancel  my mattress, order#12 是吗",
        "Cancer Orders": "Cancer Orders",
        "border": "border",
        "c?ncel": "c?ncel",
        "": "",
    }
    assert read(reader, list(wanted)) == list(wanted.values())
    assert read(reader, []) == []


def test_without_a_dictionary_short_words_are_left_alone():
    assert read(Misspellings(["cancel mattress"]), ["cancer matress"]) == ["cancer mattress"]


KNOWN = ["abcab", "aabbcc", "bcabcab", "abcabc"]
READER = Misspellings(KNOWN, ["zzzz"])


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.lists(st.text("abc", min_size=4, max_size=7), min_size=40, max_size=40))
def test_it_finds_the_first_word_that_rapidfuzz_puts_one_edit_away(words):
    def expected(word):
        near = (own for own in KNOWN if own[0] == word[0] and OSA.distance(own[1:], word[1:]) == 1)
        return word if word in KNOWN else next(near, word)

    assert read(READER, words) == list(map(expected, words))
