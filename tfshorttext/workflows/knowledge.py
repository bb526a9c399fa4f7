"""Build a model that answers from a knowledge base, or give one new entries."""

from pathlib import Path
from typing import Any

import numpy as np

from tfshorttext.errors import UserError
from tfshorttext.export.manifest import require_task
from tfshorttext.export.revisions import revise
from tfshorttext.export.versions import StrPath, plain_path
from tfshorttext.workflows.run_data import read_splits
from tfshorttext.workflows.train import take_read_options, train
from tfshorttext.workflows.trained_model import Model, load

_VARIABLES = "variables/variables"
_SUFFIX = "/.ATTRIBUTES/VARIABLE_VALUE"


def build_faq(knowledge: Any = None, out: StrPath | None = None, **options: Any) -> Model:
    """Export a model for a table of questions and answers. Rows with one answer are paraphrases.

    `options` are those of `train`, such as `model="fast"`, `dev=` and `similarity_model=`.
    """
    options |= {"task": "faq"}
    return train(train=knowledge, out=out or Path("saved_models", "faq"), **options)


def update_faq(knowledge: Any, model: StrPath, **reading: Any) -> Model:
    """Write the next version of `model`, with exactly these entries and no training."""
    options = take_read_options(reading)
    if reading or knowledge is None:
        raise UserError("An update takes the whole knowledge base, and no training settings.")
    require_task(model, "faq", "--update")
    entries = read_splits((knowledge, None, None), None, None, options, ["faq"]).train
    with revise(model) as revision:
        runner = load(revision.source).runner
        from tfshorttext.tasks.faq.index import build_index, describe_entries

        described = describe_entries(entries.rows, lambda t: runner.run({"text": t}, "features"))
        _replace_index(revision.source, revision.folder, build_index(described))
        data = {"train": {"source": Path(entries.source).name, "rows": len(entries)}}
        # The old scores were those of other entries.
        revision.manifest |= {"data": data, "metrics": {}}
    return load(revision.folder)


def _replace_index(source: Path, target: Path, index: dict[str, np.ndarray]) -> None:
    import tensorflow as tf

    from tfshorttext.export.saving import writing_into

    with plain_path(source) as old, writing_into(target) as new:
        saved = tf.train.load_checkpoint(f"{old}/{_VARIABLES}")
        tensors = {key: saved.get_tensor(key) for key in saved.get_variable_to_shape_map()}
        for name, array in index.items():
            (key,) = (key for key in tensors if key.endswith(f"/knowledge/{name}{_SUFFIX}"))
            tensors[key] = array
        for file in (target / "variables").iterdir():
            file.unlink()
        tf.raw_ops.SaveV2(
            prefix=f"{new}/{_VARIABLES}",
            tensor_names=list(tensors),
            shape_and_slices=[""] * len(tensors),
            tensors=list(tensors.values()),
        )
