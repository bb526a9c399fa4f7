"""One label for each text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from tfshorttext.data.examples import Example, Examples, Splits, TaskName
from tfshorttext.serving.rows import Row
from tfshorttext.settings import Unused, unused_if
from tfshorttext.tasks.answerer import Answerer
from tfshorttext.tasks.classification.inspector import IntentInspector
from tfshorttext.tasks.classification.method import choose_method, is_linear, network_keys
from tfshorttext.tasks.classification.settings import ClassificationSettings
from tfshorttext.tasks.inspection.inspector import Inspector
from tfshorttext.tasks.task import Task, without_dev

if TYPE_CHECKING:
    from tfshorttext.export.pipeline import Pipeline
    from tfshorttext.tasks.job import Job
    from tfshorttext.tasks.metrics.scorecard import Prediction, Scorecard
    from tfshorttext.tasks.settings import Settings
    from tfshorttext.tasks.teaching import Lesson


class Classification(Task):
    name: ClassVar[TaskName] = "classification"
    settings_class = ClassificationSettings
    telling_outputs = frozenset({"label"})
    shown: ClassVar[tuple[str, ...]] = ("label", "confidence", "out_of_scope", "level_confidences")
    inspector: ClassVar[Inspector] = IntentInspector()

    def fit(self, job: "Job") -> "Pipeline":
        from tfshorttext.tasks.classification.fitting import fit

        return fit(job)

    def grade(
        self, rows: Sequence[Example], predictions: Sequence["Prediction"], labels: Sequence[str]
    ) -> "Scorecard":
        from tfshorttext.tasks.metrics.labels import grade_labels

        return grade_labels(rows, predictions, labels)

    def teach(
        self, teacher: Answerer, splits: Splits, unlabelled: list[Example], copies: int | None
    ) -> "Lesson":
        from tfshorttext.tasks.classification.teaching import teach

        return teach(teacher, splits, unlabelled, copies)

    def hinted_metrics(
        self, model: Answerer, examples: Examples, predictions: Sequence[Row]
    ) -> dict[str, Any]:
        rows = examples.rows
        if "with_answer" not in model.runner.signatures or not any(row.answer for row in rows):
            return {}
        helped = model.predict_rows(rows, answer=[row.answer or "" for row in rows])
        return {"accuracy_with_answers": self.grade(rows, helped, ()).estimates()["accuracy"]}

    def adopt(self, examples: Examples) -> Examples:
        """A classifier can learn the intents of a data set that also has slots."""
        has_intents = any(row.spans and row.all_labels for row in examples.rows)
        return replace(examples, task=examples.label_task) if has_intents else examples

    def adapt(self, settings: "Settings", train: Examples, language: str) -> "Settings":
        return super().adapt(choose_method(settings, train, language), train, language)

    def with_dev(self, splits: Splits, settings: "Settings") -> Splits:
        return without_dev(splits) if is_linear(settings) else super().with_dev(splits, settings)

    def unused(self, settings: "Settings") -> Unused:
        pieces = "it reads an encoder's word pieces"
        return (
            super().unused(settings)
            | unused_if(settings.encoder.encoder, pieces, "ngram_dim", "svm_weight")
            | unused_if(is_linear(settings), "its method is linear", *network_keys(settings))
        )
