"""Which encoder a knowledge base gets."""

import pytest

from tfshorttext.data.examples import Example, Examples
from tfshorttext.models.registry import find_model
from tfshorttext.tasks.registry import TASKS
from tfshorttext.tasks.settings import resolve


def chosen(questions, wordings, language="zh", **named):
    rows = [Example(f"问题{i}", answer=f"答案{i // wordings}") for i in range(questions)]
    unanswered = [Example(f"闲聊{i}", answer="") for i in range(600)]
    settings = resolve(find_model("accurate", "faq"), "default", named)
    return TASKS["faq"].adapt(settings, Examples("faq", rows * 2 + unanswered), language).flat()


@pytest.mark.parametrize(
    ("base", "named", "encoder"),
    [
        ((500, 2), {}, "bert-base-chinese"),
        ((498, 2), {}, "MiniLM"),
        ((900, 1), {}, "MiniLM"),
        ((500, 2, "en"), {}, "mpnet"),
        ((500, 2), {"freeze_encoder": True}, "MiniLM"),
        ((500, 2), {"encoder": "mine"}, "mine"),
    ],
)
def test_bert_is_for_a_chinese_base_that_can_teach_it(base, named, encoder):
    settings = chosen(*base, **named)
    assert encoder in settings["encoder"]
    assert bool(settings["encoder_layers"]) == (encoder == "bert-base-chinese")


def test_named_settings_win_over_those_for_bert():
    settings = chosen(500, 5, encoder_layers=12, encoder_learning_rate=1e-5)
    assert (settings["encoder_layers"], settings["encoder_learning_rate"]) == (12, 1e-5)
