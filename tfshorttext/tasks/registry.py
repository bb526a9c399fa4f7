"""Every task by name."""

from collections.abc import Collection

from tfshorttext.errors import UserError
from tfshorttext.tasks.classification.task import Classification
from tfshorttext.tasks.faq.task import Faq
from tfshorttext.tasks.multilabel.task import MultiLabel
from tfshorttext.tasks.similarity.task import Similarity
from tfshorttext.tasks.slots.task import Slots
from tfshorttext.tasks.task import Task

# A task whose outputs include another's comes first.
TASKS: dict[str, Task] = {
    task.name: task for task in (Slots(), Faq(), Similarity(), MultiLabel(), Classification())
}


def task_with_outputs(outputs: Collection[str]) -> Task:
    """The task of a model on a server, which does not hand out its manifest."""
    for task in TASKS.values():
        if task.telling_outputs.issubset(outputs):
            return task
    raise UserError(f"This is not a tfshorttext model: it outputs {', '.join(outputs)}.")
