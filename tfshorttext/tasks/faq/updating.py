"""Give an exported knowledge base other entries, with no training and no new graph."""

import logging
from pathlib import Path

import numpy as np
import tensorflow as tf

from tfshorttext.data.examples import Examples, has_answer
from tfshorttext.export.runner import Runner
from tfshorttext.export.saving import writing_into
from tfshorttext.export.versions import plain_path
from tfshorttext.tasks.faq.index import PULL, PULL_IN_FORMAT_1, build_index, describe_entries
from tfshorttext.tasks.faq.stored import VARIABLES, index_keys

log = logging.getLogger("tfshorttext")


def replace_entries(runner: Runner, entries: Examples, source: Path, target: Path) -> None:
    """`runner` has `source` loaded, and `target` is a copy of it."""
    rows = entries.rows
    is_format_1 = "words" not in runner.run({"text": [""]}, "features")
    if is_format_1 and not all(map(has_answer, rows)):
        rows = list(filter(has_answer, rows))
        log.warning(
            "This model is too old to learn from rows with an empty answer, so they are left out. "
            "To use them, build it again without --update."
        )
    described = describe_entries(rows, lambda t: runner.run({"text": t}, "features"))
    _replace_index(
        source, target, build_index(described, PULL_IN_FORMAT_1 if is_format_1 else PULL)
    )


def _replace_index(source: Path, target: Path, index: dict[str, np.ndarray]) -> None:
    with plain_path(source) as old, writing_into(target) as new:
        saved = tf.train.load_checkpoint(f"{old}/{VARIABLES}")
        tensors = {key: saved.get_tensor(key) for key in saved.get_variable_to_shape_map()}
        # An export of format 1 has only some of the arrays.
        tensors |= {key: index[name] for name, key in index_keys(tensors).items()}
        for file in (target / "variables").iterdir():
            file.unlink()
        tf.raw_ops.SaveV2(
            prefix=f"{new}/{VARIABLES}",
            tensor_names=list(tensors),
            shape_and_slices=[""] * len(tensors),
            tensors=list(tensors.values()),
        )
