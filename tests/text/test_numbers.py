import random

import tensorflow as tf

from tfshorttext.text.numbers import in_digits

REWRITTEN = {
    "借一千元": "借1000元",
    "两千五": "2500",
    "2.5k": "2500",
    "$2,500.50 or 1,2345": "$2500.5 or 1,2345",
    "1万5": "15000",
    "3万5千块": "35000块",
    "一点五万": "15000",
    "一百零五": "105",
    "一百二": "120",
    "十五分钟": "15分钟",
    "十分钟": "10分钟",
    "下午三点五十": "下午3点50",
    "分三期，第二期": "分3期，第2期",
    "二零二四年": "2024年",
    "五": "5",
    "１２期": "12期",
    "壹仟貳佰元": "1200元",
    "Three seats": "3 seats",
    "twenty-five thousand and six": "25006",
    "a hundred and one or 1.5 million": "101 or 1500000",
    "between one and two": "between 1 and 2",
}
UNCHANGED = [
    *("", "问一下", "万一丢了", "十分感谢", "千万别", "张三", "一直不行", "三四天", "快一点"),
    *("someone often", "a ticket", "5kg", "10.0.0.10", "订单00123456789012345678901234"),
]


def rewritten(texts):
    return [text.decode() for text in in_digits(tf.constant(texts, tf.string)).numpy()]


def in_chinese(number):
    """The school rule: groups of four digits, with one 零 for each run of inner zeros."""
    for size, unit in (10**8, "亿"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十"):
        if number >= size:
            high, low = divmod(number, size)
            rest = ("零" if low < size // 10 else "") + in_chinese(low) if low else ""
            return in_chinese(high) + unit + rest
    return "零一二三四五六七八九"[number]


def test_numbers_are_written_in_digits_and_all_else_is_kept():
    assert rewritten([*REWRITTEN, *UNCHANGED]) == [*REWRITTEN.values(), *UNCHANGED]


def test_any_chinese_number_gets_its_value():
    draw = random.Random(0)
    numbers = [
        int("".join(draw.choices("000123456789", k=draw.randint(1, 11)))) for _ in range(500)
    ]
    assert rewritten([f"转{in_chinese(n)}元" for n in numbers]) == [f"转{n}元" for n in numbers]


def test_any_shape_and_any_bytes_pass_through_a_traced_graph():
    traced = tf.function(in_digits, input_signature=[tf.TensorSpec([None, None], tf.string)])
    texts = [[b"\xff" + "三天".encode(), b""], [b"none", b"two"]]
    assert traced(texts).numpy().tolist() == [[b"\xff" + "3天".encode(), b""], [b"none", b"2"]]
    assert traced(tf.zeros([2, 0], tf.string)).shape == (2, 0)
