"""Run a SavedModel in this process the way TF Serving does: in a Session, from its signatures."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from google.protobuf.message import DecodeError

from tfshorttext.export.manifest import damaged
from tfshorttext.export.runner import DEFAULT_SIGNATURE, Columns, Outputs, Signature
from tfshorttext.export.versions import plain_path
from tfshorttext.runtime import start_tensorflow

# The start of some ops' names, and tensorflow-text's library for them.
_TEXT_OPS = {
    b"FastWordpiece": "_fast_wordpiece_tokenizer",
    b"SentencepieceOp": "_sentencepiece_tokenizer",
}


class LocalRunner:
    """Safe to call from several threads.

    An int8 encoder runs on the x86 graph where that works, unless there is a GPU to run it on or
    the `portable` graph is asked for.
    """

    def __init__(self, folder: Path, portable: bool = False) -> None:
        start_tensorflow()
        import tensorflow as tf
        from tensorflow.python.saved_model.loader_impl import SavedModelLoader

        from tfshorttext.export import x86

        self._session = tf.compat.v1.Session(graph=tf.Graph(), config=_quick_start())
        try:
            register_ops(folder)
            with plain_path(folder) as path:
                loader = SavedModelLoader(path)
                graph = loader.get_meta_graph_def_from_tags(["serve"])
                portable = portable or bool(tf.config.get_visible_devices("GPU"))
                self.has_int8 = x86.has_int8(graph)
                self.is_x86 = self.has_int8 and not portable and x86.kernel_works()
                if self.is_x86:
                    x86.use_kernel(graph)
                loader.load(self._session, ["serve"])
        except (OSError, RuntimeError, ValueError, DecodeError, tf.errors.OpError) as error:
            raise damaged(folder, "its graph or weights cannot be loaded") from error
        self.signatures: dict[str, Signature] = {}
        self._calls: dict[str, Callable[..., list[np.ndarray]]] = {}
        self._definitions = {k: v for k, v in graph.signature_def.items() if k[:2] != "__"}
        for name, definition in self._definitions.items():
            inputs, outputs = sorted(definition.inputs), sorted(definition.outputs)
            self.signatures[name] = Signature(tuple(inputs), tuple(outputs))

    def run(self, columns: Columns, signature: str = DEFAULT_SIGNATURE) -> Outputs:
        names = self.signatures[signature]
        if signature not in self._calls:
            self._calls[signature] = self._compile(signature)
        values = self._calls[signature](*(np.array(columns[n], object) for n in names.inputs))
        return dict(zip(names.outputs, values, strict=True))

    def _compile(self, signature: str) -> Callable[..., list[np.ndarray]]:
        """`Session.run` spends longer on its arguments than a small model does on a text."""
        from tensorflow.core.protobuf.config_pb2 import CallableOptions

        names, definition = self.signatures[signature], self._definitions[signature]
        options = CallableOptions(
            feed=[definition.inputs[name].name for name in names.inputs],
            fetch=[definition.outputs[name].name for name in names.outputs],
        )
        return self._session._make_callable_from_options(options)


def _quick_start() -> Any:
    """Leave out the graph optimiser's passes that delay the first answer and speed up none."""
    from tensorflow.core.protobuf.config_pb2 import ConfigProto

    config = ConfigProto()
    passes = config.graph_options.rewrite_options
    passes.meta_optimizer_iterations, passes.memory_optimization = passes.ONE, passes.NO_MEM_OPT
    passes.layout_optimizer = passes.shape_optimization = passes.loop_optimization = passes.OFF
    return config


def register_ops(folder: Path) -> None:
    """Load the graph's tensorflow-text ops. Importing that package would import Keras as well."""
    import tensorflow as tf

    graph, spec = (folder / "saved_model.pb").read_bytes(), find_spec("tensorflow_text")
    assert spec is not None and spec.origin is not None
    for op, library in _TEXT_OPS.items():
        if op in graph:
            # The package's own spelling of the path, by which TensorFlow knows it for loaded.
            (file,) = Path(spec.origin).parent.glob(f"python/ops/{library}.*")
            tf.load_op_library(str(file))
