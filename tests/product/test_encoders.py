import keras
import keras_hub
import numpy as np
import pytest

from tfshorttext import UserError
from tfshorttext.models.encoder import Encoder, EncoderSettings
from tfshorttext.models.parts import ids_input
from tfshorttext.models.registry import find_model
from tfshorttext.tasks.settings import resolve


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
