"""What the rest of the package needs from a task.

Importing a task must not import TensorFlow, Keras or scikit-learn, because `predict` and the
remote clients need none of them. So each one imports its training and its metrics at first use.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from tfshorttext.data.examples import Example, Examples, Splits, TaskName, is_out_of_scope
from tfshorttext.data.splits import hold_out
from tfshorttext.errors import UserError
from tfshorttext.export.manifest import Manifest
from tfshorttext.export.runner import Outputs
from tfshorttext.serving.rows import Row, to_rows
from tfshorttext.settings import Unused, keys_of, unused_if
from tfshorttext.tasks.answerer import Answerer
from tfshorttext.tasks.inspection.inspector import Inspector
from tfshorttext.text.settings import PieceSettings, TextSettings

if TYPE_CHECKING:
    from tfshorttext.export.pipeline import Pipeline
    from tfshorttext.tasks.job import Job
    from tfshorttext.tasks.metrics.scorecard import Prediction, Scorecard
    from tfshorttext.tasks.settings import Settings
    from tfshorttext.tasks.teaching import Lesson

log = logging.getLogger("tfshorttext")

_DEV_SHARE = 0.1
_MAX_DEV_ROWS = 5000
_PADDED = {"labels": "scores", "level_labels": "level_confidences"}

# One thing that a model can answer: its name, then any other strings that it is known by.
Item = tuple[str, ...]
# The items of each kind, such as "labels".
Contents = dict[str, list[Item]]


class Task(ABC):
    name: ClassVar[TaskName]
    # The dataclass of the settings that all of its models share.
    settings_class: ClassVar[type]
    # The inputs of its default signature, each with the field of an `Example` that fills it.
    inputs: ClassVar[dict[str, str]] = {"text": "text"}
    # The outputs by which a served model, whose manifest is out of reach, is recognised.
    telling_outputs: ClassVar[frozenset[str]]
    # The fields of a decoded row that `predict` prints.
    shown: ClassVar[tuple[str, ...]]
    # How `audit`, `suggest` and explanations read its answers. Without one, they refuse it.
    inspector: ClassVar[Inspector | None] = None

    @abstractmethod
    def fit(self, job: "Job") -> "Pipeline":
        """Train the job's model, and return everything from raw text to the final answer."""

    @abstractmethod
    def grade(
        self, rows: Sequence[Example], predictions: Sequence["Prediction"], labels: Sequence[str]
    ) -> "Scorecard":
        """Compare each prediction with its row. `labels` are those that the model knows."""

    @abstractmethod
    def teach(
        self, teacher: Answerer, splits: Splits, unlabelled: list[Example], copies: int | None
    ) -> "Lesson":
        """What a student learns from: the training part, `unlabelled` rows and mixed `copies`."""

    def require_student(self) -> None:  # noqa: B027
        """Refuse, before any file is read, if this task's models cannot be distilled."""

    def inspector_for(self, command: str) -> Inspector:
        if self.inspector is None:
            raise UserError(f"{command} does not work for the task {self.name}.")
        return self.inspector

    def columns(self, rows: Sequence[Example]) -> dict[str, list[str]]:
        return {
            name: [getattr(row, field) or "" for row in rows] for name, field in self.inputs.items()
        }

    def decode(self, outputs: Outputs) -> list[Row]:
        """One batch of the export's tensors, as one dict a text."""
        return unpadded_rows(outputs)

    def hinted_metrics(
        self, model: Answerer, examples: Examples, predictions: Sequence[Row]
    ) -> dict[str, Any]:
        """Scores of the signatures that take a second input, where the rows supply it."""
        return {}

    def adopt(self, examples: Examples) -> Examples:
        """The rows that this task trains on, out of those that were read."""
        return examples

    def with_dev(self, splits: Splits, settings: "Settings") -> Splits:
        """The splits with a dev part, which is taken from the training part if there was none."""
        if splits.dev is not None:
            return splits
        share = min(_DEV_SHARE, _MAX_DEV_ROWS / len(splits.train))
        train, dev = hold_out(splits.train, share, settings.training.seed)
        for note in dev.notes[len(splits.train.notes) :]:
            log.warning(note)
        if not dev.rows:
            log.warning("Too few rows to hold any out: the dev figures are of the training rows.")
            return replace(splits, dev=train)
        log.info(
            f"Holding out {len(dev):,} of {len(splits.train):,} training rows as the dev part."
        )
        return Splits(train, dev, splits.test)

    def refits(self, train: Examples) -> bool:
        """Whether to train again on all rows, once a dev part taken from them has given a score."""
        return False

    def planned_contents(self, train: Examples, settings: Mapping[str, Any]) -> Contents:
        """What a model of these rows, and of the user's own `settings`, will be able to answer."""
        return label_contents(label for row in train.rows for label in row.all_labels)

    def stored_contents(self, version: Path, manifest: Manifest) -> Contents:
        """What an exported model can answer."""
        return label_contents(manifest.get("labels", []))

    def carry_over(self, source: Path, draft: Path) -> dict[str, int]:
        """Put what users added to `source` after training into an unpublished export of any task.

        Returns how many additions of each name the draft gained.
        """
        return {}

    def adapt(self, settings: "Settings", train: Examples, language: str) -> "Settings":
        """The settings with every `auto` decided by the training rows."""
        if settings.encoder.encoder != "auto":
            return settings
        from tfshorttext.models.encoder import DEFAULT_ENCODERS

        encoder = replace(settings.encoder, encoder=DEFAULT_ENCODERS[language])
        return replace(settings, encoder=encoder)

    def unused(self, settings: "Settings") -> Unused:
        """The keys that have no effect because of how this task joins its parts."""
        own = set(keys_of(TextSettings)) - set(keys_of(PieceSettings))
        replaced = *own, "vectors", "word_dropout", "embedding_dim", "ngrams"
        from_file = getattr(settings.task, "vectors", "") not in ("", "word2vec")
        return (
            unused_if(not settings.text.segments, "it cuts no words", "user_dictionary")
            | unused_if(from_file, "the vector file sets the size", "embedding_dim")
            | unused_if(settings.encoder.encoder, "it reads an encoder's word pieces", *replaced)
        )


def unpadded_rows(outputs: Outputs) -> list[Row]:
    """One dict a text, less the empty labels that pad its lists and the numbers beside them."""
    rows = to_rows(outputs)
    for names, numbers in _PADDED.items():
        for row in rows if names in outputs else ():
            count = sum(map(bool, row[names]))
            row[names], row[numbers] = row[names][:count], row[numbers][:count]
    return rows


def label_contents(labels: Iterable[str | None]) -> Contents:
    known = {label for label in labels if label and not is_out_of_scope(label)}
    return {"labels": [(label,) for label in sorted(known)]}


def without_dev(splits: Splits) -> Splits:
    """For a fit that holds rows out only for a while. A dev part that was given is kept."""
    return splits if splits.dev is not None else replace(splits, dev=splits.train.with_rows([]))
