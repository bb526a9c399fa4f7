"""Give an exported knowledge base other entries, with no training and no new graph."""

import logging
from collections.abc import Collection
from pathlib import Path

import tensorflow as tf

from tfshorttext.data.examples import Examples, has_answer
from tfshorttext.export.runner import Runner
from tfshorttext.export.saving import writing_into
from tfshorttext.export.versions import plain_path
from tfshorttext.tasks.faq.describing import describe_context, describe_entries
from tfshorttext.tasks.faq.index import PULL, PULL_IN_FORMAT_1, build_index
from tfshorttext.tasks.faq.stored import VARIABLES, index_keys
from tfshorttext.training.inference import Arrays

log = logging.getLogger("tfshorttext")


def replace_entries(runner: Runner, entries: Examples, source: Path, target: Path) -> None:
    """`runner` has `source` loaded, and `target` is a copy of it."""
    with plain_path(source) as old:
        saved = tf.train.load_checkpoint(f"{old}/{VARIABLES}")
        tensors = {key: saved.get_tensor(key) for key in saved.get_variable_to_shape_map()}
    # An older export has only some of the arrays.
    keys = index_keys(tensors)
    index = _index(runner, entries, keys.keys())
    tensors |= {key: index[name] for name, key in keys.items()}
    with writing_into(target) as new:
        for file in (target / "variables").iterdir():
            file.unlink()
        tf.raw_ops.SaveV2(
            prefix=f"{new}/{VARIABLES}",
            tensor_names=list(tensors),
            shape_and_slices=[""] * len(tensors),
            tensors=list(tensors.values()),
        )


def _index(runner: Runner, entries: Examples, arrays: Collection[str]) -> Arrays:
    """An index of the kind that the export's graph was fitted to, as its `arrays` show."""

    def describe(texts: list[bytes]) -> Arrays:
        return runner.run({"text": texts}, "features")

    rows, is_format_1 = entries.rows, "words" not in arrays
    if is_format_1 and not all(map(has_answer, rows)):
        rows = list(filter(has_answer, rows))
        log.warning(
            "This model is too old to learn from rows with an empty answer, so they are left out. "
            "To use them, build it again without --update."
        )
    context = describe_context(entries, describe)
    if "chance" not in arrays:
        context = context._replace(answers={})
    pull = PULL_IN_FORMAT_1 if is_format_1 else PULL
    return build_index(describe_entries(rows, describe), context, pull)
