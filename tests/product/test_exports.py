"""What every export promises, whatever its task."""

import json
import pickletools
import shutil

import numpy as np
import pytest
import tensorflow as tf

import tfshorttext
from tfshorttext.data.sample import load_sample
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.export.verify import ExportError, graph_faults
from tfshorttext.workflows.runs import export_model

TEXTS = [row.text for row in load_sample("classification").test.rows[:6]]
AWKWARD = [b"", b" ", "钱".encode(), "😀😀".encode(), "的了吗".encode(), b"\xff\xfe\xc3", b"\x00"]
AWKWARD += ["还款 ".encode() * 150_000, b"a" * 1_000_000]


def run(model, texts):
    first, *others = model.inputs
    return model.runner.run({first: texts, **{name: [TEXTS[0]] * len(texts) for name in others}})


def test_an_answer_does_not_depend_on_its_batch(any_model):
    together = run(any_model, [*TEXTS, *AWKWARD])
    for row, text in enumerate(TEXTS):
        for name, (alone,) in run(any_model, [text]).items():
            padded = together[name][row]
            padded = padded[: len(alone)] if name.startswith("slot_") and np.ndim(alone) else padded
            if together[name].dtype.kind == "f":
                np.testing.assert_allclose(padded, alone, atol=1e-4, err_msg=name)
            else:
                np.testing.assert_array_equal(padded, alone, err_msg=name)


def test_awkward_strings_get_finite_answers(any_model):
    outputs = run(any_model, AWKWARD)
    assert outputs["truncated"].tolist() == [False] * 7 + [True] * 2
    for name, values in outputs.items():
        assert len(values) == len(AWKWARD)
        assert values.dtype.kind != "f" or np.isfinite(values).all(), name


def test_a_tensor_of_another_shape_is_refused(any_model):
    """TF Serving feeds whatever a client sends, and so does this runner."""
    for name, signature in any_model.runner.signatures.items():
        for texts in ([["还款"]], [["还款", "利息"], ["挂失", "转账"]], "还款"):
            with pytest.raises(tf.errors.InvalidArgumentError, match="flat list of strings"):
                any_model.runner.run(dict.fromkeys(signature.inputs, texts), name)


def test_pairs_of_unequal_number_are_refused(trained):
    with pytest.raises(tf.errors.InvalidArgumentError, match="one for each row"):
        trained("fast pairs").runner.run({"text_a": TEXTS[:1], "text_b": TEXTS})


def test_no_rows_give_no_answers(any_model):
    assert any_model.predict([]) == []


def test_tf_serving_can_run_it(any_model):
    assert list(graph_faults(any_model.path)) == []
    assert (any_model.path / "assets.extra/tf_serving_warmup_requests").stat().st_size


def test_it_records_how_it_was_made_and_pickles_nothing(any_model):
    manifest = json.loads((any_model.path / "assets.extra/tfshorttext.json").read_text("utf-8"))
    assert manifest["format"] == 2
    assert manifest["libraries"]["tensorflow"] == tf.__version__
    assert manifest["settings"]["seed"] == 0
    assert manifest["metrics"]["test"] == any_model.metrics != {}
    for file in filter(lambda path: path.is_file(), any_model.path.rglob("*")):
        with file.open("rb") as stream, pytest.raises(ValueError):
            list(pickletools.genops(stream))


@pytest.mark.parametrize("family", ["fast", "answers", "albert", "bert"])
def test_the_keras_graph_reopens_with_its_weights(trained, family):
    model = trained(family)
    network, features = model.keras_model(), model.features(TEXTS)
    logits = network({name: features[name] for name in network.input})["logits"].numpy()
    best = [model.labels[index] for index in logits.argmax(axis=1)]
    assert best == [row["top_labels"][0] for row in model.predict(TEXTS)]


def test_one_seed_gives_one_model(intents_file, tmp_path):
    def scores(seed):
        model = tfshorttext.train("fast", intents_file, out=tmp_path, epochs=2, seed=seed)
        return [row["top_scores"] for row in model.predict(TEXTS)]

    assert scores(1) == scores(1) != scores(2)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("output", "fault"),
    [
        (
            lambda size: tf.ensure_shape(tf.numpy_function(np.ones, [size], tf.float64), [None]),
            "Py",
        ),
        (lambda size: tf.fill([size], np.nan), "not finite"),
        (lambda size: tf.fill([size], tf.timestamp() % 10), "differs"),
        (lambda size: tf.cast(tf.ones([size], tf.bfloat16) * 2, tf.float32), "half precision"),
    ],
)
def test_a_faulty_export_never_becomes_a_version(tmp_path, output, fault):
    pipeline = Pipeline({"serving_default": lambda text: {"score": output(tf.size(text))}}, {}, [])
    with pytest.raises(ExportError, match=fault):
        export_model(pipeline, {}, load_sample("classification"), tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("assets.extra/tfshorttext.json", b'{"format": 3}', "newer format"),
        ("assets.extra/tfshorttext.json", b"{", "damaged"),
        ("saved_model.pb", b"\x08\x01\x12\xff", "damaged"),
        ("variables/variables.data-00000-of-00001", b"", "damaged"),
    ],
)
def test_a_damaged_or_newer_folder_is_named(trained, cli, tmp_path, file, content, message):
    copy = shutil.copytree(trained("fast").path, tmp_path / "1")
    (copy / file).write_bytes(content)
    code, output, errors = cli("predict", tmp_path, "还款")
    assert (code, output) == (2, [])
    assert message in errors
