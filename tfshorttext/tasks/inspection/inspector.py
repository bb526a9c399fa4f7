"""How a task's answers are read by `audit`, `suggest` and explanations."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar

from tfshorttext.data.examples import Examples
from tfshorttext.serving.rows import Row

if TYPE_CHECKING:
    from tfshorttext.tasks.inspection.second_opinion import Labelling


class Inspector(ABC):
    """An `answer` is one row of `Model.predict`. Nothing else of the model is needed."""

    # Whether it has `judges`, so that its rows can be audited.
    audits: ClassVar[bool] = False
    # Whether its labels are the user's own, which may be defined so that they overlap.
    open_labels: ClassVar[bool] = False

    @abstractmethod
    def support(self, answer: Row, other: Row) -> float:
        """From 0 to 1: how far `other`, given for a changed text, backs what `answer` decided."""

    @abstractmethod
    def doubt(self, answer: Row) -> float:
        """From 0 to 1: how near the model was to deciding otherwise."""

    @abstractmethod
    def guess(self, answer: Row) -> Row:
        """The answer as cells, under the names that `train` reads."""

    def is_flagged(self, answer: Row) -> bool:
        """Whether the model says that the message fits nothing it knows."""
        return False

    def why_flagged(self, answer: Row) -> str:
        """A sentence on what a flagged answer's own scores show."""
        return ""

    def neighbours(self, answer: Row) -> list[Row]:
        """The nearest examples, if the answer itself lists them."""
        return []

    def labelling(self, examples: Examples, encoder: str) -> "Labelling":
        """The rows, with what judges their labels. `encoder` is a name, `auto` or `none`."""
        raise NotImplementedError


def doubt_near(score: float, accepted: bool) -> float:
    """For a yes or no, whose threshold a served model does not tell."""
    return min(2 * (1 - score if accepted else score), 1.0)
