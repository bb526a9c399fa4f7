"""Write a pipeline as a SavedModel, and read its Keras networks back."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import keras
import tensorflow as tf
from tensorflow.core.protobuf.saved_model_pb2 import SavedModel

from tfshorttext.export.int8 import Int8Matrix, drop_expanded
from tfshorttext.export.int8_encoders import Int8Encoders
from tfshorttext.export.manifest import Manifest, damaged, require_task
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.export.session import register_ops
from tfshorttext.export.versions import StrPath, plain_path
from tfshorttext.layers.learned_positions import LearnedPositions

Function = Callable[..., dict[str, tf.Tensor]]


def save_pipeline(pipeline: Pipeline, folder: Path, int8: bool) -> dict[str, Function]:
    """Returns each signature as the graph function that was saved. `int8` is for encoders."""
    root = tf.Module()
    root.parts = list(pipeline.parts)
    # Only the weights are tracked: a Keras object would bring its own traced functions along.
    encoders = Int8Encoders(pipeline.networks.values() if int8 else ())
    root.networks = {name: encoders.stored(own) for name, own in pipeline.networks.items()}
    with encoders.in_use():
        functions = {name: traced(function) for name, function in pipeline.signatures.items()}
    drop_expanded(root)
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
    try:
        config = (folder / "assets.extra" / f"{name}.keras.json").read_text("utf-8")
    except OSError as error:
        raise damaged(folder, f"it has no Keras graph named {name!r}") from error
    network = keras.models.model_from_json(
        config, {"keras_hub>PositionEmbedding": LearnedPositions}
    )
    with plain_path(folder) as path:
        prefix = f"{path}/variables/variables"
        types = tf.train.load_checkpoint(prefix).get_variable_to_dtype_map()
        # An export inside this one may differ from it, so only `networks` tells.
        int8 = any(key.startswith("networks/") and types[key] == tf.int8 for key in types)
        stored = Int8Encoders([network] if int8 else (), trained=False).stored(network)
        saved = tf.train.Checkpoint(networks={name: stored})
        saved.read(prefix).expect_partial().assert_existing_objects_matched()
    for weight, value in zip(network.weights, stored, strict=True):
        if isinstance(value, Int8Matrix):
            weight.assign(value.floats())
    return network


def load_for_embedding(model: StrPath, task: str, option: str) -> tuple[Any, Manifest]:
    """An export as an object whose `signatures` another pipeline can call and take as a part."""
    folder, manifest = require_task(model, task, option)
    register_ops(folder)
    # With a second graph in the file, TensorFlow would load no objects that it can save again.
    saved = SavedModel.FromString((folder / "saved_model.pb").read_bytes())
    del saved.meta_graphs[1:]
    with TemporaryDirectory() as path:
        Path(path, "saved_model.pb").write_bytes(saved.SerializeToString())
        for name in ("variables", "assets"):
            Path(path, name).symlink_to(folder.resolve() / name, target_is_directory=True)
        return tf.saved_model.load(path), manifest


def traced(function: Function) -> Function:
    """The graph of a signature, which first refuses inputs of any shape but [batch]."""
    names = list(inspect.signature(function).parameters)

    def guarded(*columns: tf.Tensor) -> dict[str, tf.Tensor]:
        with tf.control_dependencies([_require_lists(names, columns)]):
            return function(*map(tf.identity, columns))

    specs = [tf.TensorSpec([None], tf.string, name) for name in names]
    return tf.function(guarded, autograph=False).get_concrete_function(*specs)


def _require_lists(names: list[str], columns: Sequence[tf.Tensor]) -> tf.Operation:
    """TF Serving feeds a tensor of any rank, and the ops would broadcast it into wrong answers.

    Even [batch, 1] is refused. The server cannot merge it with other callers' rows, so a client
    that got answers in a quiet test would make their requests fail under load.
    """
    # The raw ops, because `tf.rank` answers from the declared shape.
    ranks = [tf.raw_ops.Rank(input=column) for column in columns]
    sizes = [tf.raw_ops.Size(input=column) for column in columns]
    valid = tf.reduce_all(tf.equal(ranks, 1) & tf.equal(sizes, sizes[0]))
    message = f"Send {' and '.join(names)} as a flat list of strings, one for each row."
    return tf.raw_ops.Assert(condition=valid, data=[message])
