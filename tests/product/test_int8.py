"""An encoder is exported in int8, under a portable graph and an x86 one."""

import shutil

import numpy as np
import pytest
import tensorflow as tf

from tfshorttext.data.sample import load_sample
from tfshorttext.export import x86
from tfshorttext.export.int8 import Int8Matrix, Projector
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.export.saving import load_for_embedding, load_network, save_pipeline
from tfshorttext.export.session import LocalRunner
from tfshorttext.models.encoder import Encoder, EncoderSettings
from tfshorttext.models.linear_classifier import build_reader
from tfshorttext.serving.catalog import find_models
from tfshorttext.serving.deployment import Deployment
from tfshorttext.text.settings import PieceSettings

TEXTS = [row.text for row in load_sample("classification").test.rows]
needs_kernel = pytest.mark.skipif(not x86.kernel_works(), reason="no exact int8 kernel here")


def stored(folder):
    """How many numbers the checkpoint holds, by type."""
    saved = tf.train.load_checkpoint(str(folder / "variables/variables"))
    sizes, types = {}, saved.get_variable_to_dtype_map()
    for key, shape in saved.get_variable_to_shape_map().items():
        sizes[types[key].name] = sizes.get(types[key].name, 0) + int(np.prod(shape))
    return sizes


@pytest.mark.parametrize("seed", range(3))
def test_a_product_is_near_the_float_one_at_any_scale(seed):
    rng = np.random.default_rng(seed)
    by_row, by_column = 10 ** rng.uniform(-4, 4, (7, 1)), 10 ** rng.uniform(-4, 4, 24)
    inputs = (rng.normal(size=(7, 64)) * by_row).astype(np.float32)
    matrix = (rng.normal(size=(64, 24)) * by_column).astype(np.float32)
    inputs[0] = matrix[:, 0] = 0
    found = Projector()(Int8Matrix(matrix, axis=0), tf.Variable([0.0] * 24), tf.constant(inputs))
    assert np.abs((found - inputs @ matrix) / by_row / by_column).max() < 0.04 * 64**0.5


def test_int8_hardly_moves_a_vector_or_a_weight(encoders, tmp_path):
    encoder = Encoder(EncoderSettings(str(encoders["bert"])))
    reader, pieces = build_reader(encoder), encoder.word_pieces(PieceSettings())

    def read(text):
        return reader({"ids": pieces(text).ids})

    save_pipeline(
        Pipeline({"serving_default": read}, {"network": reader}, [pieces]), tmp_path, True
    )
    rounded, exact = LocalRunner(tmp_path).run({"text": TEXTS}), read(tf.constant(TEXTS))
    assert 1e-5 < np.abs(rounded["vector"] - exact["vector"]).max() < 0.005
    assert stored(tmp_path)["float32"] < reader.count_params() - 2 * 6 * 32 * 32
    for ours, theirs in zip(
        load_network(tmp_path).get_weights(), reader.get_weights(), strict=True
    ):
        np.testing.assert_allclose(ours, theirs, atol=np.abs(theirs).max() / 250)


def test_two_networks_on_one_frozen_encoder_store_it_once(encoders, tmp_path):
    encoder = Encoder(EncoderSettings(str(encoders["bert"])))
    readers = {name: build_reader(encoder) for name in ("network", "twin")}
    pieces = encoder.word_pieces(PieceSettings())

    def saved(*names):
        def read(text):
            return {name: readers[name]({"ids": pieces(text).ids})["vector"] for name in names}

        networks, folder = {name: readers[name] for name in names}, tmp_path / names[-1]
        folder.mkdir()
        save_pipeline(Pipeline({"serving_default": read}, networks, [pieces]), folder, True)
        return folder

    alone, both = saved("network"), saved("network", "twin")
    assert stored(both)["int8"] == stored(alone)["int8"]
    expected = LocalRunner(alone).run({"text": TEXTS})["network"]
    for vectors in LocalRunner(both).run({"text": TEXTS}).values():
        np.testing.assert_array_equal(vectors, expected)
    rebuilt = (load_network(*own).get_weights() for own in ((both, "twin"), (alone,)))
    for twin, first in zip(*rebuilt, strict=True):
        np.testing.assert_array_equal(twin, first)


def test_int8_is_the_default_and_float32_a_setting(trained):
    assert trained("cascade").runner.has_int8 and not trained("cross-encoder").runner.has_int8


def test_tensorflow_loads_the_default_export_without_tags(trained, assert_same_outputs):
    model = trained("cascade")
    answer = tf.saved_model.load(str(model.path)).signatures["serving_default"]
    found = {name: value.numpy() for name, value in answer(text=tf.constant(TEXTS)).items()}
    assert_same_outputs(found, model.runner.run({"text": TEXTS}))


@needs_kernel
def test_the_graph_tagged_x86_gives_the_portable_ones_answers(trained, assert_same_outputs):
    model = trained("albert")
    with tf.compat.v1.Session(graph=tf.Graph(), config=tf.compat.v1.ConfigProto()) as session:
        graph = tf.compat.v1.saved_model.load(session, ["serve", "x86"], str(model.path))
        signature = graph.signature_def["serving_default"]
        fetches = {name: tensor.name for name, tensor in signature.outputs.items()}
        found = session.run(fetches, {signature.inputs["text"].name: TEXTS})
    assert model.runner.is_x86 and b"_QuantizedMatMul" in graph.SerializeToString()
    assert_same_outputs(found, LocalRunner(model.path, portable=True).run({"text": TEXTS}))


def test_an_export_inside_another_stays_int8(trained, tmp_path, assert_same_outputs):
    model = trained("albert")
    loaded, _ = load_for_embedding(model.path, "classification", "--intent-model")
    answer = loaded.signatures["serving_default"]
    answer(text=tf.constant(TEXTS))
    save_pipeline(
        Pipeline({"serving_default": lambda text: answer(text=text)}, {}, [loaded]), tmp_path, True
    )
    runner = LocalRunner(tmp_path)
    assert runner.is_x86 == x86.kernel_works()
    assert stored(tmp_path)["float32"] == stored(model.path)["float32"]
    assert_same_outputs(runner.run({"text": TEXTS}), model.runner.run({"text": TEXTS}))


@pytest.mark.parametrize("wrong", [lambda product: product * 1.001, tf.debugging.assert_negative])
def test_a_faulty_kernel_fails_the_self_check(monkeypatch, wrong):
    def kernel(whole, values, ranges):
        return wrong(tf.matmul(whole, tf.cast(values, tf.float32)) * (ranges / 127))

    monkeypatch.setattr(x86, "_kernel", kernel)
    assert not x86.kernel_works.__wrapped__()


def test_the_x86_graph_is_chosen_only_where_it_can_run(trained, tmp_path, monkeypatch):
    def asks_for_x86():
        command = Deployment(find_models(tmp_path), tmp_path).binary_command()
        return "--saved_model_tags=serve,x86" in command

    shutil.copytree(trained("albert").path, tmp_path / "a/1")
    monkeypatch.setattr(x86, "kernel_works", lambda: False)
    assert not asks_for_x86() and not LocalRunner(tmp_path / "a/1").is_x86
    monkeypatch.setattr(x86, "kernel_works", lambda: True)
    assert asks_for_x86()
    shutil.copytree(trained("fast").path, tmp_path / "b/1")
    assert not asks_for_x86()
