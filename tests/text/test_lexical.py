from difflib import SequenceMatcher

import numpy as np
import pytest
import tensorflow as tf
from hypothesis import example, given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from tfshorttext.text import lexical

TEXTS = st.text("借还款a", max_size=9)


def keys(texts):
    tokens = tf.strings.unicode_split(list(texts), "UTF-8").to_tensor("")
    return lexical.token_keys(tokens)


def ngram_by_hand(a, b):
    grams_a, grams_b = ([t[i : i + 3] for i in range(max(len(t) - 2, 1))] for t in (a, b))
    shares = [
        SequenceMatcher(None, x, y).find_longest_match().size / max(len(x), len(y))
        for x, y in zip(grams_a, grams_b, strict=False)
    ]
    return sum(shares) / ((len(grams_a) + len(grams_b)) / 2)


@pytest.mark.parametrize(
    ("similarity", "reference"),
    [
        (lexical.ngram_similarity, ngram_by_hand),
        (lexical.edit_similarity, Levenshtein.normalized_similarity),
        (lexical.jaccard_similarity, lambda a, b: len({*a} & {*b}) / len({*a, *b})),
    ],
)
@settings(derandomize=True, deadline=None, max_examples=40)
@given(pairs=st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=6))
@example(pairs=[("", "")])
@example(pairs=[("借", ""), ("", ""), ("", "还款"), ("借", "借"), ("", "")])
def test_similarity_agrees_with_its_reference(similarity, reference, pairs):
    a, b = map(keys, zip(*pairs, strict=True))
    expected = [reference(x, y) if x and y else 0 for x, y in pairs]
    np.testing.assert_allclose(similarity(a, b), expected, atol=1e-6)
    np.testing.assert_allclose(similarity(b, a), expected, atol=1e-6)


def test_found_in_marks_shared_tokens_and_never_padding():
    found = lexical.found_in(keys(["借款", "还"]), keys(["还款", "借"]))
    assert found.numpy().tolist() == [[False, True], [False, False]]
