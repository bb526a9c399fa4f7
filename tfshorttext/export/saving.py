"""Write a pipeline as a SavedModel, and read its Keras networks back."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import keras
import tensorflow as tf

from tfshorttext.export.manifest import Manifest, damaged, require_task
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.export.session import register_ops
from tfshorttext.export.versions import StrPath, plain_path

Function = Callable[..., dict[str, tf.Tensor]]


def save_pipeline(pipeline: Pipeline, folder: Path) -> dict[str, Function]:
    """Returns each signature as the graph function that was saved."""
    root = tf.Module()
    root.parts = list(pipeline.parts)
    # Only the weights are tracked: a Keras object would bring its own traced functions along.
    root.networks = {
        name: [weight.value for weight in network.weights]
        for name, network in pipeline.networks.items()
    }
    functions = {name: traced(function) for name, function in pipeline.signatures.items()}
    options = tf.saved_model.SaveOptions(experimental_custom_gradients=False)
    with writing_into(folder) as path:
        tf.saved_model.save(root, path, functions, options)
    graphs = {
        f"{name}.keras.json": network.to_json() for name, network in pipeline.networks.items()
    }
    (folder / "assets.extra").mkdir()
    for name, text in {**graphs, **pipeline.extras}.items():
        (folder / "assets.extra" / name).write_text(text, "utf-8")
    return functions


@contextmanager
def writing_into(folder: Path) -> Iterator[str]:
    """A path for TensorFlow to write to. Its errors, such as a full disk, become `OSError`."""
    try:
        with plain_path(folder) as path:
            yield path
    except tf.errors.OpError as error:
        raise OSError(error.message.rpartition("; ")[2].partition(" [Op:")[0]) from error


def load_network(folder: Path, name: str = "network") -> keras.Model:
    """Rebuild a Keras network from its configuration and the SavedModel's own weights."""
    import tfshorttext.layers  # noqa: F401

    try:
        config = (folder / "assets.extra" / f"{name}.keras.json").read_text("utf-8")
    except OSError as error:
        raise damaged(folder, f"it has no Keras graph named {name!r}") from error
    if "keras_hub" in config:
        import keras_hub  # noqa: F401
    network = keras.models.model_from_json(config)
    saved = tf.train.Checkpoint(networks={name: [weight.value for weight in network.weights]})
    with plain_path(folder) as path:
        saved.read(f"{path}/variables/variables").expect_partial().assert_existing_objects_matched()
    return network


def load_for_embedding(model: StrPath, task: str, option: str) -> tuple[Any, Manifest]:
    """An export as an object whose `signatures` another pipeline can call and take as a part."""
    folder, manifest = require_task(model, task, option)
    register_ops(folder)
    with plain_path(folder) as path:
        return tf.saved_model.load(path), manifest


def traced(function: Function) -> Function:
    names = inspect.signature(function).parameters
    specs = [tf.TensorSpec([None], tf.string, name) for name in names]
    return tf.function(function, autograph=False).get_concrete_function(*specs)
