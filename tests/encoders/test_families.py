"""Each family gives the vectors that Transformers gave for the same generated checkpoint."""

import json

import keras
import numpy as np
import pytest
import tensorflow as tf
from safetensors.numpy import save_file

from tfshorttext import UserError
from tfshorttext.models.encoder import Encoder, EncoderSettings
from tfshorttext.models.parts import ids_input
from tfshorttext.text.settings import PieceSettings
from tiny_families import CONFIGS, REFERENCES, SECOND, TEXT, WIDTH, write_family

EXPECTED = json.loads((REFERENCES / "vectors.json").read_text())
SHORT = PieceSettings(max_length=8)


@pytest.mark.parametrize("kind", CONFIGS)
def test_vectors_agree_with_transformers(tmp_path, kind):
    encoder = Encoder(EncoderSettings(str(write_family(tmp_path, kind)), frozen_layers=1))
    pieces, tokens = encoder.word_pieces(SHORT), ids_input()
    pieces.max_length = pieces.tokenizer.max_length = 100
    built = keras.Model(tokens, encoder(tokens, pieces.separator))
    reopened = keras.models.model_from_json(built.to_json())
    reopened.set_weights(built.get_weights())
    ids = pieces(tf.constant([TEXT]), tf.constant([SECOND])).ids
    vectors = reopened(tf.pad(ids, [[0, 0], [0, 3]]))
    np.testing.assert_allclose(vectors[0, ::50], EXPECTED[kind], atol=5e-6)


def write_json(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(content))


def sentence_and_tokens(folder):
    """The sentence vector of a padded text, and its real tokens' vectors."""
    encoder, tokens = Encoder(EncoderSettings(str(folder))), ids_input()
    ids = np.array([[2, 9, 5, 3, 0]])
    sentence = keras.Model(tokens, encoder.sentence_vector(tokens))(ids)
    return sentence[0], keras.Model(tokens, encoder(tokens))(ids).numpy()[0, :4]


@pytest.mark.parametrize(
    ("config", "pool"),
    [
        ({}, lambda x: x.mean(0)),
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, lambda x: x[0]),
        ({"pooling_mode": "max"}, lambda x: x.max(0)),
    ],
)
def test_a_sentence_is_pooled_as_the_checkpoint_says(tmp_path, config, pool):
    write_json(write_family(tmp_path, "bert") / "1_Pooling/config.json", config)
    sentence, tokens = sentence_and_tokens(tmp_path)
    np.testing.assert_allclose(sentence, pool(tokens) / np.linalg.norm(pool(tokens)), atol=1e-6)


def test_a_dense_step_follows_the_pooling(tmp_path):
    steps = [{"type": "sentence_transformers.models.Dense", "path": "2_Dense"}]
    write_json(write_family(tmp_path, "bert") / "modules.json", steps)
    config = {"out_features": 2, "bias": False, "activation_function": "torch.nn.Tanh"}
    write_json(tmp_path / "2_Dense/config.json", config)
    save_file({"linear.weight": np.eye(2, WIDTH, 1)}, tmp_path / "2_Dense/model.safetensors")
    sentence, tokens = sentence_and_tokens(tmp_path)
    expected = np.tanh(tokens.mean(0)[1:3])
    np.testing.assert_allclose(sentence, expected / np.linalg.norm(expected), atol=1e-6)


def test_an_unknown_pooling_is_refused(tmp_path):
    config = {"pooling_mode_lasttoken": True}
    write_json(write_family(tmp_path, "bert") / "1_Pooling/config.json", config)
    with pytest.raises(UserError, match="pools by lasttoken"):
        sentence_and_tokens(tmp_path)


def test_the_query_prompt_begins_each_text_but_is_not_text(tmp_path):
    prompts = {"prompts": {"query": "a b ", "document": "c "}}
    write_json(write_family(tmp_path, "bert") / "config_sentence_transformers.json", prompts)
    encoder = Encoder(EncoderSettings(str(tmp_path)))
    pieces = encoder.word_pieces(SHORT, encoder.query_prompt)
    ids = pieces(tf.constant(["h", "好"])).ids
    assert ids.numpy().tolist() == [[2, 4, 5, 11, 3], [2, 4, 5, 1, 3]]
    assert pieces.any_known(ids).numpy().tolist() == [True, False]
