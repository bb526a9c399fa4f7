"""An encoder as part of a model: presets, freezing and pooling."""

import shutil

import keras
import numpy as np
import pytest

from tfshorttext.encoders.marks import last_frozen, pretrained_flags
from tfshorttext.models.encoder import Encoder, EncoderSettings
from tfshorttext.models.parts import ids_input
from tfshorttext.models.registry import find_model
from tfshorttext.tasks.settings import resolve

IDS = np.array([[2, 9, 17, 3, 40, 3], [2, 30, 3, 0, 0, 0]])


def network(folder, pooling=None, **settings):
    tokens, encoder = ids_input(), Encoder(EncoderSettings(str(folder), **settings))
    return keras.Model(tokens, encoder(tokens, pooling=pooling))


@pytest.mark.parametrize("kind", ["bert", "albert"])
def test_a_keras_hub_preset_gives_its_backbones_vectors(encoders, kind, tmp_path):
    from keras_hub.models import Backbone

    backbone = Backbone.from_preset(str(encoders[kind]))
    backbone.save_to_preset(str(tmp_path))
    (tmp_path / "assets/tokenizer").mkdir(parents=True)
    shutil.copy(encoders[kind] / "vocab.txt", tmp_path / "assets/tokenizer/vocabulary.txt")
    inputs = {"token_ids": IDS, "segment_ids": 0 * IDS, "padding_mask": IDS != 0}
    expected = backbone(inputs)["sequence_output"][IDS != 0]
    # KerasHub takes GELU's tanh form even where config.json names the exact one.
    for folder in (tmp_path, encoders[kind]):
        np.testing.assert_allclose(network(folder)(IDS)[IDS != 0], expected, atol=3e-5)


@pytest.mark.parametrize(
    ("settings", "weights"), [({}, 29), ({"frozen_layers": 1}, 12), ({"freeze_encoder": True}, 0)]
)
def test_freezing_and_early_pooling_change_no_vector(encoders, settings, weights):
    pooled = network(encoders["bert"], "first", **settings)
    np.testing.assert_allclose(pooled(IDS), network(encoders["bert"])(IDS)[:, 0], atol=1e-5)
    assert pretrained_flags(pooled) == [True] * weights
    assert (last_frozen(pooled) is not None) == bool(settings)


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
