"""The entries inside an exported knowledge base. They are variables of its checkpoint."""

import re
from collections.abc import Iterable
from pathlib import Path

import tensorflow as tf

from tfshorttext.export.manifest import damaged
from tfshorttext.export.versions import plain_path

VARIABLES = "variables/variables"
_INDEX_ARRAY = re.compile(r"/knowledge/(\w+)/\.ATTRIBUTES/VARIABLE_VALUE$")


def index_keys(keys: Iterable[str]) -> dict[str, str]:
    """Which of a checkpoint's `keys` holds each array of the index."""
    return {found[1]: key for key in keys if (found := _INDEX_ARRAY.search(key))}


def stored_answers(version: Path) -> dict[str, str]:
    """Each stored question, with its answer."""
    try:
        with plain_path(version) as path:
            saved = tf.train.load_checkpoint(f"{path}/{VARIABLES}")
            keys = index_keys(saved.get_variable_to_shape_map())
            questions, answers, answer_of = (
                saved.get_tensor(keys[name]) for name in ("questions", "answers", "answer_of")
            )
    except (ValueError, LookupError, RuntimeError, tf.errors.OpError) as error:
        raise damaged(version, "its entries cannot be read") from error
    return {q.decode(): a.decode() for q, a in zip(questions, answers[answer_of], strict=True)}
