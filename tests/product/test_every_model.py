"""Every named model builds under every recipe, learns through all its weights, ignores padding."""

import numpy as np
import pytest
import tensorflow as tf

from model_sizes import sizes_for
from tfshorttext.layers.lattice import Lattice
from tfshorttext.models.encoder import Encoder, EncoderSettings
from tfshorttext.models.registry import MODELS
from tfshorttext.tasks.settings import resolve

CASES = [(entry, recipe) for entry in MODELS for recipe in entry.module.RECIPES]


@pytest.mark.parametrize(
    ("entry", "recipe"), CASES, ids=[f"{e.task}-{e.name}-{recipe}" for e, recipe in CASES]
)
def test_model(entry, recipe, encoders):
    settings = resolve(entry, recipe, {})
    needs_encoder = entry.name == "accurate"
    encoder = Encoder(EncoderSettings(str(encoders["albert"]))) if needs_encoder else None
    network = entry.module.build(settings.model, sizes_for(entry, encoder))
    batch, padded = {}, {}
    for name, spec in network.input.items():
        shape = [2, 3, *(size or 2 for size in spec.shape[2:])][: len(spec.shape)]
        batch[name] = 1 + np.arange(np.prod(shape)).reshape(shape) % (1 if "shared" in name else 2)
        padded[name] = np.pad(batch[name], [(0, 2 * (axis == 1)) for axis in range(len(shape))])

    with tf.GradientTape() as tape:
        outputs = network(batch)
        total = sum(tf.reduce_sum(tf.tanh(output)) for output in outputs.values())
    assert all(g is not None for g in tape.gradient(total, network.trainable_weights))
    for name, values in network(padded).items():
        if name == "crf":
            values, outputs[name] = (
                Lattice.unpack(v).marginals()[:, :3] for v in (values, outputs[name])
            )
        np.testing.assert_allclose(values, outputs[name], atol=3e-6)
