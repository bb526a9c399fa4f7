import pytest

from tfshorttext.tasks.similarity.copies import plain_copies


@pytest.mark.parametrize(
    ("pairs", "texts", "grow_to", "copies"),
    [(100, 200, 1000, 2), (100, 200, 150, 1), (100, 200, 0, 0), (100, 70, 1000, 0)],
)
def test_only_a_small_file_of_texts_that_seldom_recur_is_copied(pairs, texts, grow_to, copies):
    assert plain_copies(pairs, texts, grow_to) == copies
