import numpy as np
import pytest
from sklearn.preprocessing import normalize

from tfshorttext.tasks.faq.calibration import _threshold
from tfshorttext.tasks.faq.describing import Context, Description, IndexedQuestion
from tfshorttext.tasks.faq.index import build_index

AXES = np.eye(6, dtype=np.float32)


def described(text, vector, *terms):
    keys = np.array([terms, [0] * len(terms)], np.int64)
    return Description(text, normalize([vector])[0], len(text), keys, np.zeros((0, 1), np.int32))


def index_with(answers, everyday=AXES[5:]):
    entries = [IndexedQuestion(described("q" * n, AXES[n], n, 9), f"a{n}") for n in (1, 2, 3)]
    return build_index(entries, Context(answers, everyday))


def test_an_answer_moves_its_entry_only_if_it_is_about_its_question():
    telling, code = described("a1", AXES[1] + AXES[4], 7), described("a2", AXES[0], 8)
    vectors = index_with({"a1": telling, "a2": code})["vectors"]
    assert vectors[0, 1] > vectors[0, 4] > 0.2
    np.testing.assert_allclose(vectors[1:], AXES[2:4], atol=1e-6)


def test_an_answers_terms_are_no_terms_of_a_question():
    index = index_with({"a2": described("a2", AXES[0], 7, 9)})

    def listed(postings):
        return {(index["terms"][posting // 3], posting % 3) for posting in postings[:-1]}

    assert listed(index["postings"]) == {(1, 0), (2, 1), (3, 2), (9, 0), (9, 1), (9, 2)}
    assert listed(index["answer_postings"]) == listed(index["postings"]) | {(7, 1)}
    assert np.diff(index["term_starts"]).tolist() == [1, 1, 1, 0, 3, 0]


def test_chance_is_an_entrys_cosine_with_the_closest_everyday_messages():
    everyday = np.repeat(AXES[[1, 2, 5]], [12, 5, 20], axis=0)
    np.testing.assert_allclose(index_with({}, everyday)["chance"], [1, 0.5, 0], atol=1e-6)


@pytest.mark.parametrize(
    ("right", "wrong", "expected"),
    [
        ([0.9] * 9, [0.1, 0.3], 0.25),
        ([0.9] * 9, [0.345] * 5, 0.35),
        ([0.9] * 9, [0.9] * 9, 0.5),
        ([0.3, 0.4, 0.45], [0.45] * 9, 0.4),
        ([], [0.3], 0.5),
    ],
)
def test_the_threshold_keeps_most_matches_right_and_half_of_the_right_ones(right, wrong, expected):
    hits = np.repeat([True, False], [len(right), len(wrong)])
    assert _threshold(np.array(right + wrong), hits, np.ones(len(hits))) == pytest.approx(expected)
