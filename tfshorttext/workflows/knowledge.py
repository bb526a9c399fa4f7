"""Build a model that answers from a knowledge base, or give one new entries."""

from pathlib import Path
from typing import Any

from tfshorttext.errors import UserError
from tfshorttext.export.manifest import data_part, require_task
from tfshorttext.export.revisions import revise
from tfshorttext.export.versions import StrPath
from tfshorttext.tasks.registry import TASKS
from tfshorttext.workflows.run_data import read_splits
from tfshorttext.workflows.succession import report_changes, require_successor
from tfshorttext.workflows.train import take_read_options, train
from tfshorttext.workflows.trained_model import Model, load


def build_faq(knowledge: Any = None, out: StrPath | None = None, **options: Any) -> Model:
    """Export a model for a table of questions and answers. Rows with one answer are paraphrases.

    `options` are those of `train`, such as `model="fast"`, `dev=` and `similarity_model=`.
    """
    options |= {"task": "faq"}
    return train(train=knowledge, out=out or Path("saved_models", "faq"), **options)


def update_faq(knowledge: Any, model: StrPath, *, replace: bool = False, **reading: Any) -> Model:
    """Write the next version of `model`, with exactly these entries and no training.

    It is refused if most of the present entries would go, unless `replace` is true.
    """
    options = take_read_options(reading)
    if reading or knowledge is None:
        raise UserError("An update takes the whole knowledge base, and no training settings.")
    require_task(model, "faq", "--update")
    entries = read_splits((knowledge, None, None), None, None, options, ["faq"]).train
    contents = TASKS["faq"].planned_contents(entries, {})
    with revise(model) as revision:
        # A retrain may have published another version since the check above.
        require_task(revision.source, "faq", "--update")
        require_successor(revision.live, "faq", contents, replace)
        runner = load(revision.source).runner
        from tfshorttext.tasks.faq.updating import replace_entries

        replace_entries(runner, entries, revision.source, revision.folder)
        revision.manifest["data"] = {"train": data_part(entries)}
        # The old scores were those of other entries.
        revision.manifest["metrics"], revision.manifest["intervals"] = {}, {}
        revision.manifest.pop("weakest", None)
        revision.manifest.pop("verdict", None)
    report_changes(revision.live, "faq", contents)
    return load(revision.folder)
