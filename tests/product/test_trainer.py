"""The trainer, on networks small enough to check by hand."""

import keras
import pytest
import tensorflow as tf

from tfshorttext.encoders.marks import mark_pretrained
from tfshorttext.training.objective import Objective
from tfshorttext.training.settings import TrainSettings
from tfshorttext.training.table import Table
from tfshorttext.training.trainer import Trainer

ONES = Table({"x": tf.ones((4, 1))})
# Every weight's gradient is 1 at every step.
DESCEND = Objective(loss=lambda outputs, _: outputs["y"][:, 0])


def two_weights():
    """The names are the wrong way round, to show that they do not count."""
    x = keras.Input((1,), name="x")
    new, pretrained = (
        keras.layers.Dense(1, use_bias=False, kernel_initializer="zeros", name=name)
        for name in ("pretrained_head", "frozen")
    )
    mark_pretrained(pretrained)
    return keras.Model({"x": x}, {"y": new(x) + pretrained(x)})


def fit(folder, **settings):
    trainer = Trainer(TrainSettings(schedule="constant", batch_size=4, **settings), folder)
    network, outputs = trainer.fit(trainer.build(two_weights), ONES, None, DESCEND, "stage")
    assert outputs == {}
    weights = [network.get_layer(name).get_weights()[0] for name in ("pretrained_head", "frozen")]
    return [weight.item() for weight in weights], trainer.history


@pytest.mark.parametrize("optimizer", ["adam", "sgd"])
def test_pretrained_weights_take_their_own_rate(tmp_path, optimizer):
    rates = {"learning_rate": 0.1, "encoder_learning_rate": 0.002}
    weights, _ = fit(tmp_path, epochs=1, optimizer=optimizer, **rates)
    assert weights == pytest.approx([-0.1, -0.002], rel=1e-3)


def test_without_dev_every_epoch_runs_and_a_finished_fit_is_read_back(tmp_path):
    for _ in range(2):
        (weight, _), history = fit(tmp_path, epochs=5, patience=1, learning_rate=0.1)
        assert weight == pytest.approx(-0.5, rel=1e-3)
        assert [epoch["dev_score"] for epoch in history] == [None] * 5


def test_the_average_trails_the_weights(tmp_path):
    (weight, _), _ = fit(tmp_path, epochs=20, average_epochs=2, learning_rate=0.1)
    # With a window of two steps, an average of a straight line is one step behind.
    assert weight == pytest.approx(-1.9, rel=1e-3)
