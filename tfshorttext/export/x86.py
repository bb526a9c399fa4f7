"""The x86 graph: an export's graph with oneDNN's integer kernel for its int8 products."""

import re
import time
import timeit
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf
from tensorflow.core.protobuf.saved_model_pb2 import SavedModel
from tensorflow.python.framework import op_def_library, op_def_registry

from tfshorttext.export.endpoints import X86_TAGS
from tfshorttext.export.unsharing import unshare

_KERNEL = "_QuantizedMatMul"
_PRODUCT = re.compile(r"__inference_int8_product_\d+")
# The slow code loses by far more than this, and a busy machine by less.
_MOST_SLOWDOWN = 20


def has_int8(graph: Any) -> bool:
    """Whether a `MetaGraphDef` has any int8 products."""
    return bool(_products(graph))


def add_graph(folder: Path) -> None:
    """Write the x86 graph into a SavedModel beside the portable one, for TF Serving to choose."""
    saved = SavedModel.FromString((folder / "saved_model.pb").read_bytes())
    saved.meta_graphs.append(saved.meta_graphs[0])
    saved.meta_graphs[1].meta_info_def.tags[:] = X86_TAGS
    use_kernel(saved.meta_graphs[1])
    (folder / "saved_model.pb").write_bytes(saved.SerializeToString())


def use_kernel(graph: Any) -> None:
    """Turn a `MetaGraphDef` into the x86 graph."""
    model = _product().function_def
    for function in _products(graph):
        # The callers stay as they are, so each function keeps its own signature.
        pairs = zip(model.signature.input_arg, function.signature.input_arg, strict=True)
        names = {new.name: old.name for new, old in pairs}
        del function.node_def[:], function.signature.control_output[:]
        function.control_ret.clear()
        function.node_def.extend(model.node_def)
        for node in function.node_def:
            node.input[:] = [names.get(name, name) for name in node.input]
        (output,), (result,) = function.ret, model.ret.values()
        function.ret[output] = result
    unshare(graph.graph_def, [function.signature.name for function in _products(graph)])


@cache
def kernel_works() -> bool:
    """The self-check: this TensorFlow has the kernel, and here it is exact and quick.

    On a processor without VNNI instructions, it may round, or take 100 times as long as floats.
    """
    if op_def_registry.get(_KERNEL) is None:
        return False
    rng = np.random.default_rng(0)
    # Values of the full range and mostly one sign would show a sum that overflows 16 bits.
    whole, values = (rng.integers(-20, 128, (n, 384)).astype(np.float32) for n in (64, 384))
    ranges = rng.uniform(0.5, 2, 384).astype(np.float32)
    with tf.Graph().as_default(), tf.device("CPU"), tf.compat.v1.Session() as session:
        left = tf.compat.v1.placeholder(tf.float32, whole.shape)

        def timed(product: tf.Tensor) -> tuple[np.ndarray, float]:
            run = partial(session.run, product, {left: whole})
            return run(), min(timeit.repeat(run, timer=time.process_time, number=1, repeat=3))

        expected, usual = timed(tf.matmul(left, values) * (ranges / 127))
        try:
            found, seconds = timed(_kernel(left, tf.cast(values, tf.int8), tf.constant(ranges)))
        except (tf.errors.OpError, TypeError, ValueError):
            return False
    return np.array_equal(found, expected) and seconds < _MOST_SLOWDOWN * usual


def _products(graph: Any) -> list[Any]:
    return [f for f in graph.graph_def.library.function if _PRODUCT.fullmatch(f.signature.name)]


def _product() -> Any:
    """`int8.int8_product`, with the variables as the handles that a saved function is given."""

    def product(whole: Any, values: Any, ranges: Any, expanded: Any) -> tf.Tensor:
        read = tf.raw_ops.ReadVariableOp
        matrix = read(resource=values, dtype=tf.int8)
        return _kernel(whole, matrix, read(resource=ranges, dtype=tf.float32))

    specs = [tf.TensorSpec([None, None]), *[tf.TensorSpec([], tf.resource)] * 3]
    return tf.function(product, autograph=False).get_concrete_function(*specs)


def _kernel(whole: tf.Tensor, values: tf.Tensor, ranges: tf.Tensor) -> tf.Tensor:
    left, right = (tf.bitcast(side, tf.qint8) for side in (tf.cast(whole, tf.int8), values))
    limit = tf.constant(127.0)
    _, (product,) = op_def_library.apply_op(
        _KERNEL,
        name="product",
        device_inputs=[],
        host_inputs=[left, right, tf.zeros_like(ranges), -limit, limit, ranges, ranges],
        Tdevice_outputs=[],
        Thost_outputs=[tf.float32],
        **dict.fromkeys(("T1", "T2"), tf.qint8),
        **dict.fromkeys(("Tbias", "U", "Tout"), tf.float32),
        **dict.fromkeys(("transpose_a", "transpose_b"), False),
        **dict.fromkeys(("is_weight_const", "is_bias_const"), True),
        **dict.fromkeys(("input_quant_mode", "output_quant_mode"), "SCALED"),
        fused_ops=["BiasAdd", "Dequantize"],
        leakyrelu_alpha=0.2,
    )
    return product
