"""What training on a GPU needs, as far as a CPU can show it."""

import json
import logging
from pathlib import Path

import keras
import numpy as np
import pytest
import tensorflow as tf
from keras.src.backend.tensorflow.rnn import _assert_valid_mask

from tfshorttext import UserError
from tfshorttext.models.registry import MODELS
from tfshorttext.training import devices, gpus, trainer
from tfshorttext.training.optimizers import make_optimizer
from tfshorttext.training.settings import TrainSettings
from tfshorttext.workflows import hardware

without_gpu = pytest.mark.skipif(devices.has_gpu(), reason="it needs a machine with no GPU")


@without_gpu
def test_two_replicas(launch):
    process = launch(module=(str(Path(__file__).parents[1] / "two_replicas.py"),))
    output, errors = process.communicate()
    assert process.returncode == 0, errors
    results = json.loads(output)
    # The second replica's gradient is 6, which overflows at the scales 2**15 and 2**14. So both
    # replicas skip two of the five steps.
    assert results["overflow"] == pytest.approx([-0.3, -0.3], rel=1e-3)
    # The whole gradient, (3, 4), is cut to length 1.
    assert results["clipped"] == pytest.approx([-0.06, -0.08])
    assert results["averaged"] == pytest.approx([-1.9, -1.9], rel=1e-3)
    assert results["cache"] == ["CPU:0"]


def recurrent():
    ids = keras.Input((None,), dtype="int32")
    vectors = keras.layers.Embedding(1000, 4, mask_zero=True)(ids)
    vectors = keras.layers.Bidirectional(keras.layers.LSTM(3, return_sequences=True))(vectors)
    gru = keras.layers.GRU(3, return_state=True, bias_initializer="ones")
    return keras.Model(ids, [vectors, *gru(vectors)])


def test_a_float16_step_keeps_an_embeddings_gradient_sparse(tmp_path):
    settings = TrainSettings(precision="mixed_float16")
    network = trainer.Trainer(settings, tmp_path).build(
        lambda: keras.Sequential([keras.Input((2,)), keras.layers.Embedding(1000, 4)])
    )
    optimizer = make_optimizer(network, settings, 1, 1)

    def step():
        gradient = tf.IndexedSlices(tf.ones((2, 4)), tf.constant([1, 7]), tf.constant([1000, 4]))
        optimizer.apply([gradient], network.trainable_weights)

    graph = tf.function(step).get_concrete_function().graph.as_graph_def(add_shapes=True)
    nodes = [*graph.node, *(n for f in graph.library.function for n in f.node_def)]
    shapes = [shape for node in nodes for shape in node.attr["_output_shapes"].list.shape]
    assert "IsFinite" in {node.op for node in nodes}
    assert not any(dimension.size == 1000 for shape in shapes for dimension in shape.dim)


def test_a_text_with_no_tokens_passes_cudnns_check_and_changes_nothing(tmp_path, monkeypatch):
    ids, builder = np.array([[3, 4, 0], [0, 0, 0]]), trainer.Trainer(TrainSettings(), tmp_path)
    expected, loop = builder.build(recurrent)(ids), keras.layers.RNN.inner_loop

    def checked(layer, sequences, initial_state, mask, training=False):
        _assert_valid_mask(mask)
        return loop(layer, sequences, initial_state, mask, training)

    monkeypatch.setattr(keras.layers.RNN, "inner_loop", checked)
    with pytest.raises(tf.errors.InvalidArgumentError, match="cuDNN"):
        recurrent()(ids)
    monkeypatch.setattr(trainer, "has_gpu", lambda: True)
    for actual, wanted in zip(builder.build(recurrent)(ids), expected, strict=True):
        np.testing.assert_allclose(actual, wanted, atol=1e-6)


@without_gpu
@pytest.mark.parametrize(
    ("script", "visible", "missing", "reason"),
    [
        (None, None, [], "driver is not installed"),
        ("echo Driver/library version mismatch; exit 18", None, [], "version mismatch"),
        ("echo GPU 0: Tesla T4", "-1", [], "CUDA_VISIBLE_DEVICES=-1 hides it"),
        ("echo GPU 0: Tesla T4", None, ["nvidia-cudnn-cu12"], "(nvidia-cudnn-cu12)"),
        ("echo GPU 0: Tesla T4", None, [], "could not load CUDA"),
    ],
)
def test_a_run_says_why_a_gpu_is_not_used(
    tmp_path, monkeypatch, caplog, script, visible, missing, reason
):
    (tmp_path / "card").mkdir()
    (tmp_path / "card/vendor").write_text("0x10de\n")
    (tmp_path / "card/class").write_text("0x030200\n")
    if script:
        (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible or "0")
    monkeypatch.setattr(gpus, "_PCI_DEVICES", tmp_path)
    monkeypatch.setattr(
        gpus.metadata,
        "requires",
        lambda _: [f'{name}>=9; extra == "and-cuda"' for name in (*missing, "numpy")],
    )
    monkeypatch.setattr(gpus.metadata, "distributions", lambda name: [name] * (name == "numpy"))
    monkeypatch.setattr(tf.test, "is_built_with_cuda", lambda: True)
    monkeypatch.setattr(trainer, "gpu_fault", devices.gpu_fault.__wrapped__)
    with caplog.at_level(logging.INFO, "tfshorttext"):
        trainer.Trainer(TrainSettings(), tmp_path).build(keras.Sequential)
    assert "Using the CPU, in float32." in caplog.text and reason in caplog.text


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ("Failed copying input tensor: Dst tensor is not initialized.", "GPU is out of memory"),
        (
            "Detected at node:\n  File x\nNo DNN support\n\t [[{{node a}}]]",
            "failed: No DNN support",
        ),
    ],
)
def test_a_gpus_internal_error_becomes_a_message(tmp_path, monkeypatch, message, said):
    def fail(*_):
        raise tf.errors.InternalError(None, None, message)

    monkeypatch.setattr(devices, "has_gpu", lambda: True)
    with pytest.raises(UserError, match=said):
        trainer.Trainer(TrainSettings(), tmp_path).build(fail)


def test_the_command_checks_one_family_in_float16(cli):
    arguments = "fast", "--task", "classification", "--precision", "mixed_float16"
    code, (report,), errors = cli("hardware", *arguments)
    (outcome,) = report["models"]
    assert outcome["fault"] == "" and outcome["last_loss"] < outcome["first_loss"]
    assert code == bool(report["gpu_fault"])
    assert f"Using {report['devices']}, in mixed_float16." in errors


def test_the_command_tries_every_family_and_fails_if_one_does(cli, monkeypatch):
    def train(spec, _):
        if spec.name == "lbma":
            raise RuntimeError("no kernel")
        last = 1.0 if spec.file == "tagger" else 0.5
        return [{"stage": "network", "loss": loss} for loss in (1.0, last)]

    monkeypatch.setattr(hardware, "_train", train)
    code, (report,), _ = cli("hardware")
    assert code == 1 and len(report["models"]) == len({spec.file for spec in MODELS})
    faults = [outcome["fault"] for outcome in report["models"] if outcome["fault"]]
    assert faults == ["no kernel", "The loss of its network did not fall."]
