import pytest
import tensorflow as tf

from tfshorttext.text.trimmings import Trimmer

PLAIN = Trimmer(["我要退款", "track my order"], [["refund"], ["track"]])


def trimmed(trim, text):
    return " ".join(trim(tf.constant([text])).numpy()[0].decode().split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("亲，在吗？请问快递到哪了？？？😡", "快递到哪了？"),
        ("您好，我要退款SF12345678，谢谢！", "我要退款"),
        ("Hello team, where is order #1234567 please help, thanks!", "where is order"),
        ("你好", "你好"),
        ("好的，谢谢", "好的，谢谢"),
        ("no thanks", "no thanks"),
        ("12345678", "12345678"),
        ("亲子装有吗", "亲子装有吗"),
        ("history of 500 transfers", "history of 500 transfers"),
    ],
)
def test_only_what_surrounds_a_request_is_removed(text, expected):
    assert trimmed(PLAIN, text) == expected


def test_a_kind_that_marks_a_label_is_kept():
    texts = ["单号是123456", "订单号654321", "这是单号111222", "我要退款", "怎么退款", "快递到哪了"]
    trim = Trimmer(texts, [["number"]] * 3 + [["other"]] * 3)
    assert trimmed(trim, "你好，编号是999999") == "编号是999999"


def test_bytes_that_are_no_text_pass_through():
    assert PLAIN(tf.constant([b"\xff\xfe", b""])).numpy().tolist() == [b"\xff\xfe", b""]
