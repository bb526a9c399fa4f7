import pytest

from tfshorttext.data.examples import Example, Examples
from tfshorttext.models.registry import find_model
from tfshorttext.tasks.registry import TASKS
from tfshorttext.tasks.settings import resolve
from tfshorttext.tasks.similarity.copies import plain_copies


@pytest.mark.parametrize(
    ("pairs", "texts", "grow_to", "copies"),
    [(100, 200, 1000, 2), (100, 200, 150, 1), (100, 200, 0, 0), (100, 70, 1000, 0)],
)
def test_only_a_small_file_of_texts_that_seldom_recur_is_copied(pairs, texts, grow_to, copies):
    assert plain_copies(pairs, texts, grow_to) == copies


@pytest.mark.parametrize(
    ("model", "recipe", "named", "pairs", "times"),
    [
        ("lbma", "default", {}, 14_400, "5x"),
        ("lbma", "default", {}, 14_401, "1x"),
        ("lbma", "default", {"augment": "1x"}, 100, "1x"),
        ("lbma", "paper", {}, 100, "1x"),
        ("siamese-lstm", "default", {}, 100, "1x"),
    ],
)
def test_default_lbma_augments_unless_the_file_is_large(model, recipe, named, pairs, times):
    settings = resolve(find_model(model, "similarity"), recipe, named)
    train = Examples("similarity", [Example("还款", "1", text_b="还钱")] * pairs)
    assert TASKS["similarity"].adapt(settings, train, "zh").task.augment == times


@pytest.mark.parametrize(
    ("pairs", "texts", "named", "masked"),
    [
        (9000, 18_000, {}, 0),
        (9000, 6000, {}, 0.15),
        (300, 600, {}, 0.15),
        (9000, 18_000, {"word_dropout": 0.1}, 0.1),
    ],
)
def test_an_encoder_is_masked_only_if_it_reads_each_text_often(pairs, texts, named, masked):
    settings = resolve(find_model("accurate", "similarity"), "default", named)
    rows = [Example(f"{2 * i % texts}", "1", text_b=f"{2 * i % texts + 1}") for i in range(pairs)]
    adapted = TASKS["similarity"].adapt(settings, Examples("similarity", rows), "zh")
    assert adapted.task.word_dropout == masked
