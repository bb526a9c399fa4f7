import shutil

import numpy as np
import pandas as pd
import pytest

import tfshorttext
from tfshorttext.data.sample import load_sample

ROWS = load_sample("faq").train.rows
SMALL = {"怎么挂失信用卡": "打电话挂失", "如何修改手机号": "在设置里改", "利息怎么算": "按日计息"}


def table(entries):
    return pd.DataFrame(list(entries.items()), columns=["question", "answer"])


@pytest.fixture(params=["faq", "reranked faq"])
def faq(request, trained):
    return trained(request.param)


def test_every_stored_question_finds_its_own_entry(faq):
    answers = faq.predict([row.text for row in ROWS])
    assert [(a["question"], a["answer"]) for a in answers] == [(r.text, r.answer) for r in ROWS]
    assert all(answer["match"] for answer in answers)


def test_it_finds_paraphrases_and_refuses_what_fits_nothing(faq):
    assert faq.metrics["hit_at_1"] > 0.35 and faq.metrics["hit_at_5"] > 0.6
    assert not any(row["match"] for row in faq.predict(["", "魑魅魍魉", "qwerty zxcv"]))


def test_candidates_are_different_answers_best_first(faq):
    (row,) = faq.predict("卡不见了要怎么办")
    assert len(set(row["top_answers"])) == 5
    assert row["top_scores"] == sorted(row["top_scores"], reverse=True)
    assert (row["answer"], row["score"]) == (row["top_answers"][0], row["top_scores"][0])


def test_an_update_adds_changes_and_removes_entries_without_training(faq, tmp_path):
    shutil.copytree(faq.path, tmp_path / "1")
    removed = ROWS[0].answer
    entries = {row.text: row.answer for row in ROWS if row.answer != removed}
    changed = next(iter(entries))
    entries |= {changed: "新答案", "火星上有网点吗": "还没有"}
    updated = tfshorttext.update_faq(table(entries), tmp_path)
    new, edited, gone = updated.predict(["请问火星有没有网点", changed, ROWS[0].text])
    assert (updated.path, new["answer"], edited["answer"]) == (tmp_path / "2", "还没有", "新答案")
    assert removed not in gone["top_answers"]
    stored = b"".join(file.read_bytes() for file in updated.path.rglob("*") if file.is_file())
    assert removed.encode() not in stored
    np.testing.assert_allclose(*(m.features(changed)["vector"] for m in (faq, updated)), atol=1e-6)


def test_one_question_an_answer_then_a_single_entry(cli, tmp_path):
    file, out = tmp_path / "知识库.xlsx", tmp_path / "faq"
    table(SMALL).to_excel(file, index=False)
    assert cli("faq", file, "--model", "fast", "--out", out)[0] == 0
    near, far = cli("predict", out, "信用卡要怎么挂失", "今天天气真好")[1]
    assert (near["answer"], near["match"], far["match"]) == ("打电话挂失", True, False)
    table({"利息怎么算": "按月计息"}).to_excel(file, index=False)
    assert cli("faq", file, "--update", "--out", out)[0] == 0
    assert cli("predict", out, "怎么算利息")[1][0]["top_answers"] == ["按月计息"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no rows"),
        (
            "问题,答案\n怎么还款,甲\n利息,乙\n怎么还款,丙\n",
            "two different answers, on line 2 and line 4",
        ),
    ],
)
def test_a_bad_knowledge_base_is_refused(cli, tmp_path, content, message):
    (tmp_path / "kb.csv").write_text(content, "utf-8")
    code, _, errors = cli("faq", tmp_path / "kb.csv", "--out", tmp_path / "faq")
    assert code == 2 and message in errors


SHOP = {
    "怎么开启自动续费": "打开开关",
    "冰箱包安装吗": "免费安装",
    "余额怎么转到银行卡": "点提现",
    "可以分三期付款吗": "可以",
    "怎么开发票": "点申请开票",
    "How do I enable dark mode?": "In Settings",
    "发票抬头可以写别人吗": "",
}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return tfshorttext.build_faq(table(SHOP), tmp_path_factory.mktemp("shop"), model="fast")


def given(model, messages):
    return [row["answer"] if row["match"] else None for row in model.predict(messages)]


def test_near_misses_get_no_answer_and_paraphrases_do(shop):
    near = ["怎么关闭自动续费", "抽油烟机包安装吗", "银行卡怎么转到余额", "可以分12期付款吗"]
    assert given(shop, [*near, "How do I disable dark mode?"]) == [None] * 5
    same = ["如何打开自动续费", "能分3期支付吗", "how to turn on dark mode"]
    assert given(shop, same) == ["打开开关", "可以", "In Settings"]


def test_a_row_with_an_empty_answer_is_learnt(shop):
    stored, reworded, other = shop.predict(
        ["发票抬头可以写别人吗", "发票抬头能写他人吗", "如何开发票"]
    )
    for row in stored, reworded:
        assert (row["match"], row["answer"], row["question"]) == (False, "", "发票抬头可以写别人吗")
    assert other["match"] and "发票抬头可以写别人吗" not in other["top_questions"]


def test_word_evidence_and_empty_answers_follow_an_update(shop, tmp_path):
    shutil.copytree(shop.path, tmp_path / "1")
    entries = {
        "怎么关闭自动续费": "关掉开关",
        "怎么开发票": "",
        "PDF转Word": "甲",
        "Word转PDF": "乙",
    }
    updated = tfshorttext.update_faq(table(entries), tmp_path, replace=True)
    asked = ["如何关掉自动续费", "怎么开启自动续费", "如何开发票", "把PDF转成Word", "把Word转成PDF"]
    assert given(updated, asked) == ["关掉开关", None, None, "甲", "乙"]


def test_courtesies_hide_no_near_miss(shop):
    asked = ["你好，请问一下抽油烟机包安装吗，谢谢", "你好，请问一下冰箱包安装吗，谢谢"]
    assert given(shop, asked) == [None, "免费安装"]


def test_an_answers_words_lead_to_its_entry_also_after_an_update(shop, tmp_path):
    shutil.copytree(shop.path, tmp_path / "1")
    for first, second in ("支付宝", "银联卡"), ("银联卡", "支付宝"):
        entries = SHOP | {"怎么交押金": f"只收{first}", "怎么交学杂费": f"只收{second}"}
        (row,) = tfshorttext.update_faq(table(entries), tmp_path, replace=True).predict(
            "收支付宝吗"
        )
        assert row["answer"] == "只收支付宝"


def test_one_long_row_changes_no_other_rows_answer(trained):
    faq, short = trained("reranked faq"), [row.text + "呢" for row in ROWS[:20]]
    alone, beside = faq.predict(short), faq.predict([*short, "怎么还款" * 32])[:-1]
    assert [row["top_answers"] for row in alone] == [row["top_answers"] for row in beside]
    np.testing.assert_allclose(*([r["score"] for r in rows] for rows in (alone, beside)), atol=1e-4)
