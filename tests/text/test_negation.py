import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st

from tfshorttext.text.negation import find_refusals


def refusals(texts):
    rows, affirmed, rest = (part.numpy() for part in find_refusals(tf.constant(texts, tf.string)))
    return {row: (a.decode(), r.decode()) for row, a, r in zip(rows, affirmed, rest, strict=True)}


@pytest.mark.parametrize(
    ("text", "affirmed", "rest"),
    [
        ("我不想销户了", "我想销户了", ""),
        ("别改密码，我想起来了", "改密码", "我想起来了"),
        ("短信通知不用开了", "短信通知开了", ""),
        ("不挂失只想查余额", "挂失", "只想查余额"),
        ("先不還款", "先還款", ""),
        ("机票不改了", "机票改了", ""),
        (
            "Please don't close my account. I still use it",
            "Please  close my account",
            "I still use it",
        ),
        ("I do not need a new card", "I  need a new card", ""),
        ("no need to call me back", "need to call me back", ""),
    ],
)
def test_a_refusal_is_parted_from_the_rest(text, affirmed, rest):
    assert refusals(["你好", text]) == {1: (affirmed, rest)}


def test_complaints_questions_and_idioms_refuse_nothing():
    texts = [
        "没收到验证码",
        "不好意思，我想销户",
        "怎么还不到账",
        "不能登录",
        "要不要手续费",
        "不用密码吗",
        "这两个有什么区别",
        "再不处理我就投诉",
        "这个不想要了",
        "屏幕不亮",
        "打不开了",
        "不小心转错了",
        "I haven't got my card",
        "I can't log in",
        "don't know my PIN",
        "what if I don't want to pay",
        "I don't want it any more",
        "",
    ]
    assert refusals(texts) == refusals([]) == {}


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    st.lists(
        st.lists(
            st.sampled_from(
                [*map(str.encode, ["别", "不想", "退", "，", " ", "\x1f", "don't ", "?"]), b"\xff"]
            )
        ).map(b"".join),
        max_size=4,
    )
)
def test_a_text_is_read_the_same_in_any_batch(texts):
    alone = {row: refusals([text]).get(0) for row, text in enumerate(texts)}
    assert refusals(texts) == {row: found for row, found in alone.items() if found}
