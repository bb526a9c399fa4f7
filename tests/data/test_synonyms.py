import numpy as np
import pytest

from tfshorttext.data.augment.synonyms import nearest_words, read_thesaurus
from tfshorttext.errors import UserError


def test_only_the_equal_groups_of_cilin_are_synonyms(tmp_path):
    lines = "Aa01A01= 借款 贷款\nAa01A02# 转入 转出\nAa01A03@ 利息\nAa01A04= 借款 借钱\n"
    (tmp_path / "cilin.txt").write_text(lines, "gb18030")
    assert read_thesaurus(tmp_path / "cilin.txt") == {
        "借款": ["贷款", "借钱"],
        "贷款": ["借款"],
        "借钱": ["借款"],
    }


def test_a_group_is_a_line_of_words_or_of_phrases(tmp_path):
    (tmp_path / "groups.txt").write_text("额度 限额\n\nTop up, recharge\n", "utf-8")
    synonyms = read_thesaurus(tmp_path / "groups.txt")
    assert (synonyms["限额"], synonyms["recharge"]) == (["额度"], ["top up"])


def test_a_file_without_groups_is_refused(tmp_path):
    (tmp_path / "words.txt").write_text("额度\n利息\n", "utf-8")
    with pytest.raises(UserError, match="lists no synonyms"):
        read_thesaurus(tmp_path / "words.txt")


def test_neighbours_are_mutual_and_close():
    vectors = np.random.default_rng(0).normal(size=(700, 4))
    words = [f"w{i}" for i in range(700)]
    centred = vectors - vectors.mean(axis=0)
    cosines = np.array([centred @ v / np.linalg.norm(v) for v in centred])
    cosines /= np.linalg.norm(centred, axis=1)
    best = np.argsort(-cosines)[:, 1:4]
    expected = {
        (words[i], words[j])
        for i in range(700)
        for j in best[i]
        if i in best[j] and cosines[i, j] >= 0.98
    }
    found = nearest_words(words, vectors, min_cosine=0.98)
    assert expected
    assert {(word, other) for word, others in found.items() for other in others} == expected


def test_opposites_are_not_synonyms_however_close_their_vectors():
    words = ["转入", "转出", "buy", "sell", "借款", "贷款"]
    assert nearest_words(words, np.repeat(np.eye(3), 2, axis=0)) == {
        "借款": ["贷款"],
        "贷款": ["借款"],
    }
