"""Which entry of a knowledge base answers a message."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tfshorttext.data.examples import Example, Examples, Splits, has_answer
from tfshorttext.errors import UserError
from tfshorttext.export.manifest import Manifest
from tfshorttext.runtime import start_tensorflow
from tfshorttext.settings import Unused, unused_if
from tfshorttext.tasks.answerer import Answerer
from tfshorttext.tasks.faq.choosing import choose_encoder
from tfshorttext.tasks.faq.inspector import FaqInspector
from tfshorttext.tasks.faq.settings import FaqSettings
from tfshorttext.tasks.task import Contents, Task, without_dev

if TYPE_CHECKING:
    from tfshorttext.export.pipeline import Pipeline
    from tfshorttext.tasks.job import Job
    from tfshorttext.tasks.metrics.scorecard import Prediction, Scorecard
    from tfshorttext.tasks.settings import Settings
    from tfshorttext.tasks.teaching import Lesson

_NO_STUDENT = "A knowledge base has no student. Use `tfshorttext faq --model fast`."


class Faq(Task):
    name = "faq"
    settings_class = FaqSettings
    telling_outputs = frozenset({"answer", "match"})
    shown = ("answer", "question", "score", "match")
    inspector = FaqInspector()

    def fit(self, job: "Job") -> "Pipeline":
        from tfshorttext.tasks.faq.fitting import fit

        return fit(job)

    def grade(
        self, rows: Sequence[Example], predictions: Sequence["Prediction"], labels: Sequence[str]
    ) -> "Scorecard":
        from tfshorttext.tasks.faq.metrics import grade_answers

        return grade_answers(rows, predictions)

    def require_student(self) -> None:
        raise UserError(_NO_STUDENT)

    def teach(
        self, teacher: Answerer, splits: Splits, unlabelled: list[Example], copies: int | None
    ) -> "Lesson":
        raise UserError(_NO_STUDENT)

    def with_dev(self, splits: Splits, settings: "Settings") -> Splits:
        """Every entry must be served, so fitting sets questions aside only for a while."""
        return without_dev(splits)

    def planned_contents(self, train: Examples, settings: Mapping[str, Any]) -> Contents:
        return _entries({row.text: row.answer or "" for row in train.rows if has_answer(row)})

    def stored_contents(self, version: Path, manifest: Manifest) -> Contents:
        start_tensorflow()
        from tfshorttext.tasks.faq.stored import stored_answers

        return _entries(stored_answers(version))

    def adapt(self, settings: "Settings", train: Examples, language: str) -> "Settings":
        return choose_encoder(settings, train, language)

    def unused(self, settings: "Settings") -> Unused:
        by_id = "min_count", "max_vocabulary"
        return super().unused(settings) | unused_if(True, "it has no vocabulary", *by_id)


def _entries(answers: Mapping[str, str]) -> Contents:
    """An entry is an answer with its questions. It is still there if any one of them is."""
    questions: dict[str, list[str]] = {}
    for question, answer in answers.items():
        questions.setdefault(answer, []).append(question)
    return {"entries": [(*own, answer) for answer, own in questions.items() if answer]}
