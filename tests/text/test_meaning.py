import random

import numpy as np
import pytest
import tensorflow as tf

from tfshorttext.text.meaning.evidence import weigh
from tfshorttext.text.meaning.reading import Reader

CONFLICTS = [
    ("门打得开", "门打不开"),
    ("没收到货", "收到货了"),
    ("我同意续约", "我不同意续约"),
    ("it can be washed", "it can't be washed"),
    ("怎么申请退款", "怎么撤销申请退款"),
    # No list has these words: their halves are opposites.
    ("怎么迁入户口", "怎么迁出户口"),
    ("how do I wrap it", "how do I unwrap it"),
    ("买两千五百股", "买250股"),
    ("room 2.5", "room 25"),
    ("周一送货", "周二送货"),
    ("微信能用支付宝不能", "微信能用支付宝能用"),
    ("吃药不见效", "吃药见效"),
    ("A转给B", "B转给A"),
    ("猫追狗", "狗追猫"),
    ("I owe you money", "you owe me money"),
    ("from Leeds to York", "to Leeds from York"),
]
PARAPHRASES = [
    ("无法支付", "付不了款"),
    ("支付失败", "支付不成功"),
    ("可不可以改期", "能改期吗"),
    ("伤口痒不痒", "伤口痒吗"),
    ("不能改期吗", "能改期吗"),
    ("能改期不能", "能改期吗"),
    ("能改成下周不能？", "能改成下周吗"),
    ("有不同意见怎么办", "意见不同怎么办"),
    ("不满足条件", "不能满足条件"),
    ("A和B哪个好", "B和A哪个好"),
    ("苹果比梨贵", "梨比苹果便宜"),
    ("猫追狗", "狗被猫追"),
    ("from Leeds to York", "to York from Leeds"),
    ("the password reset link", "link to reset the password"),
    ("借2.5k", "借兩千五"),
    ("住一周", "住7天"),
    ("cancelled orders", "cancel order"),
]


@pytest.fixture(scope="module")
def evidence():
    reader = Reader()

    @tf.function(input_signature=[tf.TensorSpec([None], tf.string)] * 2, autograph=False)
    def compare(text_a, text_b):
        return weigh(reader, *reader.pair(text_a, text_b))[0]

    return lambda pairs: compare(*map(list, zip(*pairs, strict=True)))


def flagged(pairs, flags):
    return [pair for pair, flag in zip(pairs, flags.numpy(), strict=True) if flag]


def test_negations_opposites_numbers_and_roles_conflict(evidence):
    assert flagged(CONFLICTS, evidence(CONFLICTS).conflict(1.25)) == CONFLICTS


def test_paraphrases_that_look_like_conflicts_are_none(evidence):
    found = evidence(PARAPHRASES)
    assert flagged(PARAPHRASES, found.conflict(99) | found.replaced(2)) == []


def test_a_word_that_no_list_has_counts_when_replaced_or_added(evidence):
    pairs = [
        ("古筝怎么调音", "琵琶怎么调音"),
        ("tune an oboe", "tune an harp"),
        ("tune it", "tune it flat"),
    ]
    found = evidence(pairs)
    assert found.replaced(0).numpy().tolist() == [True, True, False]
    assert [own.numpy().tolist() for own in found.added()] == [[False] * 3, [False, False, True]]


def test_only_the_first_text_adds_courtesies_for_free(evidence):
    plain, polite = "冰箱包安装吗", "你好，请问冰箱包安装吗"
    found = evidence([(polite, plain), (plain, polite), ("更改密码", "修改密码")])
    assert found.recast.numpy().tolist() == [0, 2, 2]
    assert found.synonyms.numpy().tolist() == [0, 0, 1]


def test_evidence_is_symmetric_finite_and_the_same_in_any_batch(evidence):
    draw, texts = random.Random(0), [text for pair in CONFLICTS + PARAPHRASES for text in pair]
    texts = [own.encode() for own in texts] + [b"", b"\xff\xfe", b"?", "不".encode() * 300]
    pairs = [[b"".join(draw.sample(texts, draw.randint(1, 2))) for _ in "ab"] for _ in range(150)]
    pairs += [[b"", b""]] + [[a.encode(), b.encode()] for a, b in CONFLICTS + PARAPHRASES]
    found, mirrored = evidence(pairs), evidence([pair[::-1] for pair in pairs])
    mirrored = mirrored._replace(
        covered_a=mirrored.covered_b,
        covered_b=mirrored.covered_a,
        lone_a=mirrored.lone_b,
        lone_b=mirrored.lone_a,
        # These two are about the first text, and have no mirror image.
        synonyms=found.synonyms,
        recast=found.recast,
    )
    assert np.isfinite(found).all()
    np.testing.assert_allclose(found, mirrored, atol=1e-5)
    alone = np.concatenate([evidence([pair]) for pair in pairs], axis=1)
    np.testing.assert_allclose(found, alone, atol=1e-5)
