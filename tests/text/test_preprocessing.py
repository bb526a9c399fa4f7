import unicodedata

import jieba
import numpy as np
import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st

from tfshorttext.text.phrases import keys_of, phrase_keys
from tfshorttext.text.preprocessor import Preprocessor, TextSettings
from tfshorttext.text.tokenizer import Tokenizer

quick = settings(max_examples=40, deadline=None, derandomize=True)
texts = st.text("花呗還款 　aBＣ1９,。😀㈱Ⅲé\u0301\u200b\n𠮷", max_size=12)


@pytest.fixture(scope="module")
def tokenizer():
    return Tokenizer(max_length=40)


@pytest.fixture(scope="module")
def words():
    return Preprocessor(TextSettings(unit="word"), user_entries=["微粒贷", "借呗额度 900000 n"])


def rows(tokens):
    columns = (column.numpy() for column in (tokens.values, tokens.starts, tokens.ends))
    return [
        [(value.decode(), start, end) for value, start, end in zip(*row, strict=True) if value]
        for row in zip(*columns, strict=True)
    ]


def test_width_case_script_and_accents_are_folded(tokenizer):
    (row,) = rows(tokenizer(tf.constant([" 還款ＡＢＣ１２  Cafe\u0301,㈱𠮷"])))
    assert row == [
        ("还", 1, 2), ("款", 2, 3), ("abc12", 3, 8), ("cafe", 10, 15), (",", 15, 16),
        ("(", 16, 17), ("株", 16, 17), (")", 16, 17), ("𠮷", 17, 18),
    ]  # fmt: skip


@quick
@given(st.lists(texts, min_size=1, max_size=4))
def test_offsets_point_at_the_source_whatever_the_batch(tokenizer, batch):
    for text, row in zip(batch, rows(tokenizer(tf.constant(batch))), strict=True):
        assert [row] == rows(tokenizer(tf.constant([text])))
        for value, start, end in row:
            source = unicodedata.normalize("NFKD", text[start:end]).lower().replace("還", "还")
            assert value in source.replace("\u0301", "").replace("\u200b", "")


def test_long_and_broken_input_is_flagged_or_cleaned(tokenizer):
    tokens = tokenizer(tf.constant([b"", b"\xff\xfeok", "钱".encode() * 400_000, b"a" * 10**6]))
    assert tokens.truncated.numpy().tolist() == [False, False, True, True]
    assert tokens.lengths.numpy().tolist() == [0, 1, 40, 1]


def test_a_phrase_has_the_same_key_alone_and_in_a_text(tokenizer):
    keys = phrase_keys(tokenizer(tf.constant(["去 New  York 玩"])), 3).numpy()[0]
    assert keys_of(["new york", "玩", "", "一二三四"], tokenizer, 3).tolist() == [
        keys[1, 1], keys[3, 0], 0, 0,
    ]  # fmt: skip
    assert not np.any(keys[3, 1:])


def test_segmentation_agrees_with_jieba(words):
    sentences = [
        "为什么我的信用卡额度突然降低了", "研究生命的起源", "南京市长江大桥", "结婚的和尚未结婚的",
        "中华人民共和国成立了", "提前还款需要手续费吗？", "我想把钱转到银行卡 里面", "",
    ]  # fmt: skip
    expected = [" ".join(jieba.cut(text, HMM=False)).replace("？", "?") for text in sentences]
    assert words.cut(sentences) == [text.split() for text in expected]


def test_user_words_stay_whole_and_english_splits_at_spaces(words):
    assert words.cut(["微粒贷和借呗额度", "Reset my PIN!"]) == [
        ["微粒贷", "和", "借呗额度"], ["reset", "my", "pin", "!"],
    ]  # fmt: skip


def test_cleaning_corrects_typos_and_keeps_negations_and_question_words():
    cleaning = TextSettings(
        unit="word", drop_symbols=True, drop_stop_words=True, correct_typos=True
    )
    preprocessor = Preprocessor(cleaning, ["申请额度"] * 30)
    assert preprocessor.cut(["你好，为什么我的额渡不能用了😀", "你好啊", "深情"]) == [
        ["为什么", "我", "额度", "不能", "用"], ["你好", "啊"], ["深情"],
    ]  # fmt: skip
