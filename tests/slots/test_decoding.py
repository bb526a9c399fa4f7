from itertools import pairwise

import numpy as np
import pytest
import tensorflow as tf
from hypothesis import example, given, settings
from hypothesis import strategies as st
from seqeval.metrics.sequence_labeling import get_entities

from tfshorttext.layers import CRF
from tfshorttext.tasks.slots.best_path import best_path
from tfshorttext.tasks.slots.decoding import constrained, decode_slots
from tfshorttext.tasks.slots.task import Slots
from tfshorttext.text.tokenizer import Tokenizer

TAGS = ["O", "B-x", "B-y", "I-x", "I-y"]
LONGEST = 24
TOKENIZER, LAYER = Tokenizer(LONGEST), CRF(TAGS)


@tf.function(input_signature=[tf.TensorSpec([None], tf.string), tf.TensorSpec([LONGEST, 5])])
def _decode(texts, scores):
    tokens = TOKENIZER(texts)
    emissions = tf.zeros_like(tokens.starts, tf.float32)[..., None]
    emissions += scores[: tf.shape(emissions)[1]]
    emissions = constrained(emissions, tokens, tf.zeros_like(tokens.mask))
    tags, marginals = best_path(LAYER.lattice(emissions, tokens.mask))
    return decode_slots(tags, marginals, texts, tokens, ["x", "y"])


def decode(texts, scores):
    scores = np.pad(scores, [(0, LONGEST - len(scores)), (0, 0)]).astype(np.float32)
    outputs = {name: value.numpy() for name, value in _decode(tf.constant(texts), scores).items()}
    return [row["slots"] for row in Slots().decode(outputs)]


def certain(tags):
    return 30 * np.eye(5)[[TAGS.index(tag) for tag in tags]]


@pytest.mark.parametrize(
    ("text", "tags", "expected"),
    [
        ("帮我查  tesla model 3 的股价", "O O O B-x I-x I-x O O O", [("tesla model 3", 5)]),
        (" 　查　Ｂ股", "O B-x I-x", [("Ｂ股", 4)]),
        ("㈱日立的Ⅲ期", "B-x I-x I-x I-x I-x O B-y I-y", [("㈱日立", 0), ("Ⅲ期", 4)]),
        ("😀去𠮷野家", "O O B-x I-x I-x", [("𠮷野家", 2)]),
        ("我想看女装", "O O O B-x O", [("女", 3)]),
        ("北京到北京", "B-x I-x O B-y I-y", [("北京", 0), ("北京", 3)]),
        ("北京上海", "B-x I-x B-x I-x", [("北京", 0), ("上海", 2)]),
        ("to cafe\u0301 now", "O B-x O", [("cafe\u0301", 3)]),
        (b"\xff\xe4" + "去北京".encode(), "O B-x I-x", [("北京", 3)]),
    ],
)
def test_values_are_cut_from_the_callers_text(text, tags, expected):
    (slots,) = decode([text], certain(tags.split()))
    assert [(slot["value"], slot["start"]) for slot in slots] == expected


AWKWARD = st.text(st.sampled_from("ab1 　\n㈱Ⅲ½😀𠮷Ｂİß\u0301\u200b\0北*"), max_size=30)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(AWKWARD | st.text(max_size=30), min_size=1, max_size=3), st.integers(0, 999))
@example(["", " "], 0)
def test_offsets_hold_for_any_text_and_any_scores(texts, seed):
    scores = np.random.default_rng(seed).normal(0, 3, (LONGEST, 5))
    for text, slots in zip(texts, decode([text.encode() for text in texts], scores), strict=True):
        assert all(left["end"] <= right["start"] for left, right in pairwise(slots))
        for slot in slots:
            assert text[slot["start"] : slot["end"]] == slot["value"] != ""
            assert 0 <= slot["confidence"] <= 1
            for edge in {slot["start"], slot["end"]} - {0, len(text)}:
                pair = text[edge - 1 : edge + 1]
                assert not (pair.isascii() and pair.isalnum())


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from("Oxy"), st.integers(0, 2)), min_size=1, max_size=6))
def test_spans_agree_with_seqeval(runs):
    tags = [t for n, more in runs for t in (["O"] if n == "O" else [f"B-{n}", *[f"I-{n}"] * more])]
    (slots,) = decode(["字" * len(tags)], certain(tags))
    assert [(s["name"], s["start"], s["end"] - 1) for s in slots] == get_entities(tags)


def test_doubt_about_where_a_slot_ends_lowers_its_confidence():
    scores = certain(["B-x", "O", "B-y"])
    scores[1, TAGS.index("I-x")] = 30 + np.log(1 / 3)
    (slots,) = decode(["甲乙丙"], scores)
    assert [slot["confidence"] for slot in slots] == pytest.approx([0.75, 1], abs=1e-4)
