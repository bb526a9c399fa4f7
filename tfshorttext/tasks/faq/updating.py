"""Give an exported knowledge base other entries, with no training and no new graph."""

from pathlib import Path

import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Examples
from tfshorttext.export.runner import Runner
from tfshorttext.export.saving import writing_into
from tfshorttext.export.versions import plain_path
from tfshorttext.tasks.faq.index import build_index, describe_entries
from tfshorttext.tasks.faq.stored import VARIABLES, index_key


def replace_entries(runner: Runner, entries: Examples, source: Path, target: Path) -> None:
    """`runner` has `source` loaded, and `target` is a copy of it."""
    described = describe_entries(entries.rows, lambda t: runner.run({"text": t}, "features"))
    _replace_index(source, target, build_index(described))


def _replace_index(source: Path, target: Path, index: dict[str, np.ndarray]) -> None:
    with plain_path(source) as old, writing_into(target) as new:
        saved = tf.train.load_checkpoint(f"{old}/{VARIABLES}")
        tensors = {key: saved.get_tensor(key) for key in saved.get_variable_to_shape_map()}
        for name, array in index.items():
            tensors[index_key(tensors, name)] = array
        for file in (target / "variables").iterdir():
            file.unlink()
        tf.raw_ops.SaveV2(
            prefix=f"{new}/{VARIABLES}",
            tensor_names=list(tensors),
            shape_and_slices=[""] * len(tensors),
            tensors=list(tensors.values()),
        )
