import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st

from tfshorttext.errors import UserError
from tfshorttext.text import lexicon
from tfshorttext.text.lexicon import Lexicons, WordLists, marks, outermost
from tfshorttext.text.tokenizer import Tokenizer

TOKENIZER = Tokenizer()


def marks_of(text, *word_lists):
    """For each token, its marks such as "0B": a lexicon's number and the place in the entry."""
    lists = WordLists(TOKENIZER)
    for number, words in enumerate(word_lists):
        lists.add(number, words)
    listings = Lexicons(lists, len(word_lists))(TOKENIZER(tf.constant([text, "好"])))
    ids = marks(listings, outermost(listings != "")).numpy()[0]
    return [sorted(f"{(i - 1) // 4}{'BIES'[(i - 1) % 4]}" for i in row if i) for row in ids]


@pytest.mark.parametrize(
    ("entry", "text", "expected"),
    [
        ("*ST海润", "看*st海潤吧", "- B I I E -"),
        ("Ｂ股", "买b股", "- B E"),
        ("new york", "to New　 York", "- B E"),
        ("女", "看女装", "- S -"),
        ("york", "yorkshire", "-"),
    ],
)
def test_an_entry_matches_however_it_is_written(entry, text, expected):
    assert " ".join(own[0][1] if own else "-" for own in marks_of(text, [entry])) == expected


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.text("甲乙丙", min_size=1, max_size=8),
    st.lists(
        st.sets(st.text("甲乙丙", min_size=1, max_size=3), max_size=4), min_size=2, max_size=2
    ),
)
def test_marks_agree_with_a_plain_search(text, word_lists):
    runs = [(i, j) for i in range(len(text)) for j in range(i + 1, len(text) + 1)]
    found = [(i, j) for i, j in runs if any(text[i:j] in words for words in word_lists)]
    expected = [[] for _ in text]
    for i, j in found:
        if sum(a <= i and j <= b for a, b in found) > 1:
            continue
        for number in (n for n, words in enumerate(word_lists) if text[i:j] in words):
            for at, place in enumerate("S" if j == i + 1 else f"B{'I' * (j - i - 2)}E", i):
                expected[at].append(f"{number}{place}")
    assert marks_of(text, *map(sorted, word_lists)) == list(map(sorted, expected))


def test_lists_survive_their_file(tmp_path):
    words, lists = ["a\tb", "line\u2028break", '"quoted', "北京"], WordLists(TOKENIZER)
    assert lists.add(0, [*words, "A  B"]) == 4
    assert lists.add(12, ["北京"]) == 1
    lists.write(tmp_path / "file")
    copy = WordLists(TOKENIZER)
    copy.read(tmp_path / "file")
    assert [copy.numbers(key) for key in copy.keys(words)] == [{0}, {0}, {0}, {0, 12}]


@pytest.mark.parametrize("word", ["", " \u200b", "长" * (lexicon.LONGEST_ENTRY + 1)])
def test_an_entry_that_could_never_match_is_refused(word):
    with pytest.raises(UserError, match="1 to 32"):
        WordLists(TOKENIZER).add(0, [word])
