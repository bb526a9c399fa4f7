import shutil

import numpy as np
import pytest

import tfshorttext
from tfshorttext.data.augment.mixing import mixed_rows
from tfshorttext.data.examples import Example, Splits
from tfshorttext.data.sample import load_sample
from tfshorttext.tasks.classification.teaching import match_shares, teach
from tfshorttext.tasks.slots.stored import lexicon_words


def test_a_student_learns_from_unlabelled_text(trained, cli, tmp_path, intents_file):
    lines = intents_file.read_text("gb18030").splitlines()
    (tmp_path / "few.csv").write_text("\n".join(lines[:60]), "utf-8")
    texts = [row.text for row in load_sample("classification").train.rows]
    (tmp_path / "more.txt").write_text("\n".join(texts), "utf-8")
    files = ["--train", tmp_path / "few.csv", "--unlabelled", tmp_path / "more.txt"]
    code, (result,), _ = cli(
        "distill", trained("fast").path, *files, "--epochs", 8, "--out", tmp_path
    )
    assert code == 0 and result["teacher"].keys() == result["student"].keys()
    # Sixty labelled rows alone give under half.
    assert tfshorttext.load(tmp_path).evaluate(load_sample("classification").test)["accuracy"] > 0.6


def test_a_pair_student_keeps_the_signatures(trained, tmp_path):
    teacher, splits = trained("lbma"), load_sample("similarity")
    student, figures = tfshorttext.distill(
        teacher.path, splits.train, test=splits.test, out=tmp_path, copies=500, epochs=3
    )
    assert (
        student.runner.signatures["serving_default"] == teacher.runner.signatures["serving_default"]
    )
    assert figures["student"]["auc"] > figures["teacher"]["auc"] - 0.08


def test_a_slot_student_keeps_the_signatures_and_added_words(trained, tmp_path):
    teacher, splits = trained("slots"), load_sample("slots")
    quick = {"copies": 200, "epochs": 4, "intent_model": trained("fast").path}
    slot = next(span.name for row in splits.train.rows for span in row.spans)
    shutil.copytree(teacher.path, tmp_path / "teacher/1")
    tfshorttext.add_words(tmp_path / "teacher", slot, "魑魅通")
    student, figures = tfshorttext.distill(
        tmp_path / "teacher", splits.train, out=tmp_path / "student", **quick
    )
    for name in ("serving_default", "with_intent"):
        assert student.runner.signatures[name] == teacher.runner.signatures[name]
    assert "魑魅通" in lexicon_words(student.path)[slot]
    assert figures["student"]["slot_f1"] > 0.6


def test_copies_get_the_real_rows_shares_of_labels():
    rng = np.random.default_rng(0)
    copies, real = rng.dirichlet([4, 1, 1], 500), rng.dirichlet([1, 1, 2], 500)
    matched = match_shares(copies, real)
    np.testing.assert_allclose(matched.mean(axis=0), real.mean(axis=0), atol=0.01)
    np.testing.assert_allclose(matched.sum(axis=1), 1)


@pytest.mark.parametrize(("most", "asked"), [(5, False), (5000, True)])
def test_the_teacher_is_not_asked_about_many_training_rows(trained, monkeypatch, most, asked):
    monkeypatch.setattr("tfshorttext.tasks.teaching._MOST_ASKED_AGAIN", most)
    teacher, train = trained("fast"), load_sample("classification").train
    taught, targets, _ = teach(teacher, Splits(train), [Example("信用卡丢了怎么挂失")], 0)
    gold = targets[np.arange(len(train)), [teacher.labels.index(r.label) for r in train.rows]]
    assert (gold.min() < 1) == asked and gold.min() >= 0.3
    assert taught.rows[-1].label == teacher.predict("信用卡丢了怎么挂失")[0]["top_labels"][0]
    np.testing.assert_allclose(targets.sum(axis=1), 1, atol=1e-5)


def test_a_knowledge_base_is_no_teacher(trained, tmp_path, intents_file):
    with pytest.raises(tfshorttext.UserError, match="faq --model fast"):
        tfshorttext.distill(trained("faq").path, intents_file, out=tmp_path)


def test_mixed_rows_are_new_and_made_of_the_old_words():
    rows = [Example("book a flight to rome"), Example("what is my card balance")]
    mixed = mixed_rows(rows, 50, seed=0)
    assert mixed == mixed_rows(rows, 50, seed=0) and len(set(mixed)) == len(mixed) > 10
    assert not set(mixed) & set(rows)
    assert {w for row in mixed for w in row.text.split()} <= {
        w for r in rows for w in r.text.split()
    }
