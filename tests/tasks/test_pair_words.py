"""When two texts that share next to nothing may still match."""

from types import SimpleNamespace

import pytest
import tensorflow as tf

from tfshorttext.data.examples import Example, Examples
from tfshorttext.tasks.similarity.words import WordEvidence, conclusions
from tfshorttext.text.settings import TextSettings

NEW_WORDS, COURTESY, LINKED = ("猫砂", "油漆桶"), ("您好", "晚安"), ("怎么还款", "怎么还款呢")


def evidence(has_likeness):
    rows = [Example("怎么还款", "1", text_b="如何还款"), Example("额度", "0", text_b="密码")] * 2
    settings = SimpleNamespace(text=TextSettings())
    job = SimpleNamespace(settings=settings, train=Examples("similarity", rows), encoder=object())
    sides = zip(NEW_WORDS, COURTESY, LINKED, strict=True)
    return WordEvidence(job, has_likeness)(*map(tf.constant, sides))


@pytest.fixture(scope="module")
def words():
    return evidence(has_likeness=True)


@pytest.mark.parametrize(
    ("likeness", "refused"),
    [(0.0, [True, True, False]), (0.6, [False, True, False]), (0.95, [False, False, False])],
)
def test_a_sentence_encoder_must_vouch_for_them(words, likeness, refused):
    assert conclusions(words, tf.fill([3], likeness))["differs"].numpy().tolist() == refused


def test_without_one_they_are_left_to_the_encoder():
    assert not conclusions(evidence(has_likeness=False), None)["differs"].numpy().any()
