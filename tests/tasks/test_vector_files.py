"""Files of word vectors, as their tools write them and as people save them."""

import bz2
import gzip

import numpy as np
import pytest
from gensim.models import KeyedVectors

from tfshorttext import UserError
from tfshorttext.tasks.vector_files import read_vectors

WORDS = [
    "的",
    "我们",
    "银行",
    "信用卡",
    "还款",
    "怎么",
    "为什么",
    "转账",
    "失败",
    "今天",
    "可以",
    "没有",
    "bank",
    "2024",
]
NUMBERS = np.random.default_rng(0).normal(size=(len(WORDS), 50)).astype(np.float32)
GLOVE = "".join(f"{w} {' '.join(map(str, row))}\n" for w, row in zip(WORDS, NUMBERS, strict=True))
WORD2VEC = f"{len(WORDS)} 50\n{GLOVE}"
FILES = {
    "glove.txt": GLOVE.encode(),
    "fasttext.vec": WORD2VEC.replace("\n", " \n").encode(),
    "notepad.txt": (WORD2VEC + "\n").replace("\n", "\r\n").encode("utf-8-sig"),
    "tabs.tsv": GLOVE.replace(" ", "\t").encode(),
    "gbk.txt": WORD2VEC.encode("gbk"),
    "gbk-glove.txt": GLOVE.encode("gbk"),
    "packed.vec.gz": gzip.compress(WORD2VEC.encode()),
    "sgns.word.bz2": bz2.compress(WORD2VEC.encode()),
}
FAULTS = {
    "empty.txt": (b"", "0 vectors"),
    "short.txt": (f"99 50\n{GLOVE}".encode(), "14 vectors.*cut short"),
    "ragged.txt": (f"{GLOVE}卡 1 2\n".encode(), "line 15.*50 numbers"),
    "words.txt": (b"one\ntwo\n", "line 1.*its numbers"),
    "nan.txt": (b"a 1 nan\n", "NaN"),
    "torn.txt": (GLOVE.encode() * 9 + b"\xe4\xb8" + b" 1" * 50, "line 127.*Save .* as UTF-8"),
    "gbk.bin": (b"1 2\n" + "银行 ".encode("gbk") + bytes(8), "UTF-8 words"),
    "fasttext.bin": (bytes.fromhex("ba164f2f0c000000"), r"\.vec file"),
    "damaged.bz2": (b"BZh9 and nothing else", "cannot be read"),
}


def read(folder, name, content):
    (folder / name).write_bytes(content)
    return read_vectors(str(folder / name))


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_vectors(name, tmp_path):
    vectors = read(tmp_path, name, FILES[name])
    assert vectors.index_to_key == WORDS
    np.testing.assert_array_equal(vectors[WORDS], NUMBERS)


@pytest.mark.parametrize("name", ["gensim.txt", "gensim.bin", "gensim.bin.gz"])
def test_what_gensim_writes(name, tmp_path):
    written = KeyedVectors(50)
    written.add_vectors(WORDS, NUMBERS)
    written.save_word2vec_format(str(tmp_path / name), binary=".bin" in name)
    np.testing.assert_array_equal(read_vectors(str(tmp_path / name))[WORDS], NUMBERS)


def test_a_word_may_hold_spaces_and_the_first_of_two_is_kept(tmp_path):
    vectors = read(tmp_path, "odd.txt", "a 1 2\n. . . 3 4\n\u3000 5 6\na 7 8\n".encode("utf-8-sig"))
    assert vectors[["a", ". . .", "\u3000"]].tolist() == [[1, 2], [3, 4], [5, 6]]


@pytest.mark.parametrize("name", FAULTS)
def test_a_faulty_file_is_refused_with_its_cause(name, tmp_path):
    with pytest.raises(UserError, match=f"{name}.*{FAULTS[name][1]}"):
        read(tmp_path, name, FAULTS[name][0])
