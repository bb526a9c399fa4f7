"""Word pieces against the `tokenizers` library, on the hub's vocabularies."""

import pytest
import tensorflow as tf
from tokenizers import Tokenizer as Reference

from tfshorttext.text.pieces import WordPieces
from tfshorttext.text.settings import PieceSettings
from tfshorttext.text.subwords.files import read_piece_file
from tfshorttext.text.tokenizer import Tokenizer

MIXED = [
    "A股今天涨了吗？",
    "iPhone 15 Pro多少钱",
    "转账１２３．５元",
    "Café don't re-open",
    "😀㈱Ⅲ期",
    "",
]
ENGLISH = [
    "What's the IMF's role in 1998?",
    "Play Beyoncé's NEW album",
    "re-booking $1,200 5€",
    "",
]
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
VOCABULARIES = {
    "google-bert/bert-base-chinese": "vocab.txt",
    "google-bert/bert-base-cased": "vocab.txt",
    "sentence-transformers/all-mpnet-base-v2": "vocab.txt",
    "albert/albert-base-v2": "spiece.model",
    MULTILINGUAL: "sentencepiece.bpe.model",
    "FacebookAI/roberta-base": "vocab.json",
}


def unpadded(ids):
    return [row[row != 0].tolist() for row in ids.numpy()]


@pytest.mark.parametrize("name", VOCABULARIES)
def test_ids_and_alignment_agree_with_the_reference(hub_file, name):
    whole, own = hub_file(name, "tokenizer.json"), hub_file(name, VOCABULARIES[name])
    hub_file(name, "tokenizer_config.json")
    if own.name == "vocab.json":
        hub_file(name, "merges.txt")
    reference = Reference.from_file(str(whole))
    reference.no_padding()
    if "chinese" in name:
        # This vocabulary has no capitals, though its tokenizer keeps them.
        reference.normalizer.lowercase = True
    texts = ENGLISH if "albert" in name else MIXED + ENGLISH
    encoded = [reference.encode(text) for text in texts]
    # Padding is 0 here, so a first marker that is 0 there is 1.
    expected = [[piece or 1 for piece in row.ids] for row in encoded]
    assert unpadded(WordPieces(whole)(tf.constant(texts)).ids) == expected

    tokens = Tokenizer()(tf.constant(texts))
    aligned = tf.function(WordPieces(own).aligned, autograph=False)
    ids, firsts, _ = aligned(tf.constant(texts), tokens)
    assert unpadded(ids) == expected
    for row, starts, found in zip(encoded, tokens.starts.numpy(), unpadded(firsts), strict=True):
        assert all(
            row.offsets[piece][0] <= start < row.offsets[piece][1]
            for start, piece in zip(starts, found, strict=False)
        )
    assert [len(row) for row in unpadded(firsts)] == tokens.lengths.numpy().tolist()


def test_albert_reads_two_quote_marks_as_one(hub_file):
    pieces = WordPieces(hub_file("albert/albert-base-v2", "spiece.model"))
    texts = tf.constant(["``jazz'' now", '"jazz" now'])
    ids, firsts, _ = pieces.aligned(texts, Tokenizer()(texts))
    assert unpadded(ids)[0] == unpadded(ids)[1]
    assert (firsts[0, 0], firsts[0, 5]) == (firsts[1, 0], firsts[1, 3])


@pytest.fixture
def vocabulary(tmp_path):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "转", "轉", "A", "Ａ", "a", "##a", "转"]
    (tmp_path / "vocab.txt").write_text("\r\n".join(pieces), "utf-8-sig", newline="")
    return tmp_path / "vocab.txt"


@pytest.mark.parametrize(
    ("settings", "expected"),
    [({}, [10, 6, 8]), ({"simplify": False}, [5, 6, 8]), ({"fold_width": False}, [10, 7, 8])],
)
def test_folding_follows_the_settings_and_a_repeated_line_counts_last(
    vocabulary, settings, expected
):
    pieces = WordPieces(vocabulary, 8, PieceSettings(**settings))
    assert unpadded(pieces(tf.constant(["轉Ａ a"])).ids) == [[2, *expected, 3]]


def test_sentencepiece_folds_only_what_it_is_told_to(hub_file):
    file, texts = hub_file(MULTILINGUAL, VOCABULARIES[MULTILINGUAL]), ["转账A", "轉賬A", "转账Ａ"]
    for fold, distinct in ((True, 1), (False, 3)):
        ids = WordPieces(file, 8, PieceSettings(8, fold, fold))(tf.constant(texts)).ids
        assert len(set(map(tuple, unpadded(ids)))) == distinct


def test_sentencepiece_lists_its_pieces(hub_file):
    file = read_piece_file(hub_file("albert/albert-base-v2", "spiece.model"))
    assert len(file.pieces) == file.size and "▁cancer" in file.pieces


def test_a_token_whose_piece_was_cut_off_has_none(vocabulary):
    texts = tf.constant(["\u200b Aaa 转 a", ""])
    ids, firsts, truncated = WordPieces(vocabulary, 4).aligned(texts, Tokenizer()(texts))
    assert unpadded(ids) == [[2, 6, 9, 9, 10, 3], [2, 3]]
    assert firsts.numpy().tolist() == [[1, 4, 0], [0, 0, 0]]
    assert truncated.numpy().tolist() == [True, False]


@pytest.mark.parametrize(("extra", "masked"), [("[MASK]\n", 5), ("", 1)])
def test_hiding_masks_a_share_of_the_text_and_no_marker(tmp_path, extra, masked):
    file = tmp_path / "vocab.txt"
    file.write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n好\n" + extra, "utf-8")
    pieces = WordPieces(file)
    ids = pieces(tf.constant(["好" * 100, "好"] * 20), tf.constant(["好"] * 40)).ids.numpy()
    tf.random.set_seed(0)
    hidden = pieces.hide(tf.constant(ids), 0.25).numpy()
    assert (hidden[ids != 4] == ids[ids != 4]).all()
    assert set(hidden[ids == 4]) == {4, masked}
    assert (hidden[ids == 4] == masked).mean() == pytest.approx(0.25, abs=0.04)
