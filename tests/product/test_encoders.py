import json

import keras
import keras_hub
import numpy as np
import pytest
import tensorflow as tf
from tokenizers import Tokenizer

from tfshorttext import UserError
from tfshorttext.models.encoder import SENTENCE_ENCODERS, Encoder, EncoderSettings
from tfshorttext.models.parts import ids_input
from tfshorttext.models.registry import find_model
from tfshorttext.tasks.settings import resolve
from tfshorttext.text.pieces import WordPieces

MIXED = [
    "A股今天涨了吗？",
    "iPhone 15 Pro多少钱",
    "转账１２３．５元",
    "Café don't  re-open",
    "😀㈱Ⅲ期",
    "",
]
ENGLISH = ["What's the IMF's role in 1998?", "Play Beyoncé's  NEW album", "re-booking $1,200", ""]


def unpadded(vocabulary_file, texts):
    ids = WordPieces(vocabulary_file)(tf.constant(texts)).ids.numpy()
    return [row[row != 0].tolist() for row in ids]


@pytest.mark.parametrize("name", ["bert-base-chinese", "bert-base-uncased"])
def test_word_pieces_agree_with_the_reference(hub_file, name, tmp_path):
    file = hub_file(f"google-bert/{name}", "vocab.txt")
    config = json.loads(hub_file(f"google-bert/{name}", "tokenizer.json").read_text("utf-8"))
    # The Chinese vocabulary has no capitals, though its tokenizer keeps them.
    config["normalizer"]["lowercase"] = True
    (tmp_path / "tokenizer.json").write_text(json.dumps(config))
    reference = Tokenizer.from_file(str(tmp_path / "tokenizer.json"))
    assert unpadded(file, MIXED + ENGLISH) == [reference.encode(t).ids for t in MIXED + ENGLISH]


def test_albert_pieces_agree_with_the_reference(hub_file):
    reference = Tokenizer.from_file(str(hub_file("albert/albert-base-v2", "tokenizer.json")))
    ours = unpadded(hub_file("albert/albert-base-v2", "spiece.model"), ENGLISH)
    assert ours == [reference.encode(text).ids for text in ENGLISH]


def test_multilingual_pieces_agree_with_the_reference(hub_file):
    name = SENTENCE_ENCODERS["zh"]
    reference = Tokenizer.from_file(str(hub_file(name, "tokenizer.json")))
    ours = unpadded(hub_file(name, "sentencepiece.bpe.model"), MIXED)
    # Our first marker is 1, because 0 is our padding.
    assert ours == [[1, *reference.encode(text).ids[1:]] for text in MIXED]


@pytest.mark.parametrize("kind", ["bert", "albert"])
@pytest.mark.parametrize(
    ("settings", "trains"),
    [({}, True), ({"frozen_layers": 1}, True), ({"freeze_encoder": True}, False)],
)
def test_token_vectors_are_the_backbones(encoders, kind, settings, trains):
    tokens = ids_input()
    network = keras.Model(tokens, Encoder(EncoderSettings(str(encoders[kind]), **settings))(tokens))
    ids = np.array([[2, 9, 17, 3, 40, 3], [2, 30, 3, 0, 0, 0]])
    inputs = {"token_ids": ids, "segment_ids": 0 * ids, "padding_mask": ids != 0}
    expected = keras_hub.models.Backbone.from_preset(str(encoders[kind]))(inputs)["sequence_output"]
    np.testing.assert_allclose(network(ids)[ids != 0], expected[ids != 0], atol=1e-5)
    assert bool(network.trainable_weights) == trains


@pytest.mark.parametrize("settings", [{}, {"freeze_encoder": True}])
def test_pooling_the_first_position_early_changes_nothing(encoders, settings):
    tokens, encoder = ids_input(), Encoder(EncoderSettings(str(encoders["bert"]), **settings))
    ids = np.array([[2, 9, 17, 3, 40, 3], [2, 30, 3, 0, 0, 0]])
    pooled = keras.Model(tokens, encoder(tokens, pooling="first"))(ids)
    np.testing.assert_allclose(pooled, keras.Model(tokens, encoder(tokens))(ids)[:, 0], atol=1e-5)


def test_an_encoder_without_weights_is_refused(encoders, tmp_path):
    for name in ("config.json", "vocab.txt"):
        (tmp_path / name).write_bytes((encoders["bert"] / name).read_bytes())
    with pytest.raises(UserError, match=r"(?s)could not be loaded.*`fast`"):
        Encoder(EncoderSettings(str(tmp_path)))(ids_input())


@pytest.mark.parametrize(
    ("overrides", "frozen"), [({}, 0), ({"frozen_share": 0.5}, 1), ({"frozen_layers": 7}, 1)]
)
def test_the_last_layer_always_trains(encoders, overrides, frozen):
    overrides = {"encoder": str(encoders["bert"]), **overrides}
    settings = resolve(find_model("accurate", "classification"), "default", overrides).encoder
    tokens = ids_input()
    network = keras.Model(tokens, Encoder(settings)(tokens))
    assert len(network.get_layer("pretrained_upper").order) == 2 - frozen
    assert (settings.frozen_share == 0) == ("frozen_layers" in overrides)
