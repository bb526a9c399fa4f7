"""The entries inside an exported knowledge base. They are variables of its checkpoint."""

from collections.abc import Iterable
from pathlib import Path

import tensorflow as tf

from tfshorttext.export.manifest import damaged
from tfshorttext.export.versions import plain_path

VARIABLES = "variables/variables"


def index_key(keys: Iterable[str], name: str) -> str:
    """Which of a checkpoint's `keys` holds one array of the index."""
    (key,) = (k for k in keys if k.endswith(f"/knowledge/{name}/.ATTRIBUTES/VARIABLE_VALUE"))
    return key


def stored_answers(version: Path) -> dict[str, str]:
    """Each stored question, with its answer."""
    try:
        with plain_path(version) as path:
            saved = tf.train.load_checkpoint(f"{path}/{VARIABLES}")
            keys = saved.get_variable_to_shape_map()
            questions, answers, answer_of = (
                saved.get_tensor(index_key(keys, name))
                for name in ("questions", "answers", "answer_of")
            )
    except (ValueError, IndexError, RuntimeError, tf.errors.OpError) as error:
        raise damaged(version, "its entries cannot be read") from error
    return {q.decode(): a.decode() for q, a in zip(questions, answers[answer_of], strict=True)}
