"""Checks that an export passes before it becomes a version."""

import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np
import tensorflow as tf
from tensorflow.core.protobuf.saved_model_pb2 import SavedModel

from tfshorttext.export.card import PUBLIC_TEXTS
from tfshorttext.export.runner import Outputs, Runner
from tfshorttext.export.versions import plain_path
from tfshorttext.export.warmup import WARMUP_FILE

TOLERANCE = 1e-4
# In int8, a last bit that two kernels compute differently can move a score by a rounding step.
_INT8_TOLERANCE, _INT8_OUTLIERS = 0.02, 0.15
# Every signature is tried on these, beside real rows.
AWKWARD = (b"", "😀".encode(), b"\xff\xfe")

# The only tensorflow-text ops that we use; TF Serving 2.18 and later link them all.
_TEXT_OPS = {
    "FastWordpieceTokenizeWithOffsets",
    "SentencepieceOp",
    "SentencepieceTokenizeOp",
}
_FORBIDDEN = ("PyFunc", "Xla", "Cudnn", "Collective", "Nccl", "TFText>", "piece")
_HALF_TYPES = {tf.bfloat16.as_datatype_enum, tf.float16.as_datatype_enum}


class ExportError(RuntimeError):
    """An export that TF Serving could not run, or that differs from the trained model."""


def graph_faults(folder: Path) -> Iterator[str]:
    """What a stock CPU TF Serving would refuse in a SavedModel."""
    graph = SavedModel.FromString((folder / "saved_model.pb").read_bytes()).meta_graphs[0]
    functions = graph.graph_def.library.function
    for node in chain(graph.graph_def.node, *(function.node_def for function in functions)):
        if node.op not in _TEXT_OPS and any(part in node.op for part in _FORBIDDEN):
            yield f"it has the op {node.op}"
        if "_XlaMustCompile" in node.attr and node.attr["_XlaMustCompile"].b:
            yield "it needs XLA"
        if any(value.type in _HALF_TYPES for value in node.attr.values()):
            yield "it computes in half precision"
    for signature, definition in graph.signature_def.items():
        for name, output in definition.outputs.items() if signature[:2] != "__" else ():
            if output.WhichOneof("encoding") != "name" or not output.tensor_shape.dim:
                yield f"the output {name} is not a dense tensor of rank 1 or more"
            if name.endswith("_bytes"):
                yield f"the output {name} would be sent as base64"


def answer_faults(
    trained: Outputs, exported: Outputs, rows: int, int8: bool = False
) -> Iterator[str]:
    for name, expected in trained.items():
        actual = exported[name]
        if len(actual) != rows or actual.shape != expected.shape:
            yield f"the output {name} has shape {actual.shape} for {rows} rows"
        elif actual.dtype.kind == "f" and not np.isfinite(actual).all():
            yield f"the output {name} is not finite"
        elif not _agrees(name, actual, expected, int8):
            yield f"the output {name} differs from the trained model's"


def copy_faults(folder: Path, runner: Runner) -> Iterator[str]:
    """What is wrong with a changed copy of an export, which has no trained model to agree with."""
    texts: list[str | bytes] = [*PUBLIC_TEXTS, *AWKWARD]
    for name, signature in runner.signatures.items():
        try:
            outputs = runner.run(dict.fromkeys(signature.inputs, texts), name)
        except tf.errors.OpError:
            yield f"its signature {name} does not run"
        else:
            yield from answer_faults(outputs, outputs, len(texts))
    for file in folder.glob("assets.extra/*.json"):
        try:
            json.loads(file.read_bytes())
        except ValueError:
            yield f"{file.name} is unreadable"
    # TF Serving needs no warm-up requests, but refuses a version whose requests are cut short.
    if (folder / WARMUP_FILE).exists():
        try:
            with plain_path(folder) as path:
                list(tf.compat.v1.io.tf_record_iterator(f"{path}/{WARMUP_FILE}"))
        except tf.errors.OpError:
            yield "its warm-up requests are unreadable"


def _agrees(name: str, actual: np.ndarray, expected: np.ndarray, int8: bool) -> bool:
    if actual.dtype.kind == "f":
        tolerance = _INT8_TOLERANCE if int8 else TOLERANCE
        same = np.isclose(actual, expected, tolerance, tolerance)
    else:
        # A ranking may order near ties either way; its scores are compared instead.
        same = name.startswith("top_") | (actual == expected)
    return np.sum(~same) <= int8 * _INT8_OUTLIERS * same.size
