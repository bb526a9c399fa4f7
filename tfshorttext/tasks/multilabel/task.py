"""Any number of labels for each text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tfshorttext.data.examples import Example, Examples, Splits
from tfshorttext.settings import Unused, unused_if
from tfshorttext.tasks.answerer import Answerer
from tfshorttext.tasks.classification.task import Classification
from tfshorttext.tasks.multilabel.inspector import LabelSetInspector

if TYPE_CHECKING:
    from tfshorttext.export.pipeline import Pipeline
    from tfshorttext.tasks.job import Job
    from tfshorttext.tasks.metrics.scorecard import Prediction, Scorecard
    from tfshorttext.tasks.settings import Settings
    from tfshorttext.tasks.teaching import Lesson


class MultiLabel(Classification):
    name = "multilabel"
    telling_outputs = frozenset({"labels", "scores"})
    shown = ("labels", "scores", "out_of_scope")
    inspector = LabelSetInspector()

    def fit(self, job: "Job") -> "Pipeline":
        from tfshorttext.tasks.multilabel.fitting import fit

        return fit(job)

    def grade(
        self, rows: Sequence[Example], predictions: Sequence["Prediction"], labels: Sequence[str]
    ) -> "Scorecard":
        from tfshorttext.tasks.metrics.label_sets import grade_label_sets

        return grade_label_sets(rows, predictions, labels)

    def teach(
        self, teacher: Answerer, splits: Splits, unlabelled: list[Example], copies: int | None
    ) -> "Lesson":
        from tfshorttext.tasks.multilabel.teaching import teach

        return teach(teacher, splits, unlabelled, copies)

    def adopt(self, examples: Examples) -> Examples:
        """Single labels are sets of one, and the slots beside intents are left unused."""
        if not any(row.all_labels for row in examples.rows) or examples.rows[0].text_b:
            return examples
        rows = [replace(row, label=None, labels=row.label_set) for row in examples.rows]
        return replace(examples, task=self.name, rows=rows)

    def unused(self, settings: "Settings") -> Unused:
        return (
            super().unused(settings)
            | unused_if(True, "a multi-label model reads the message alone", "use_answers")
            | unused_if(True, "each label has its threshold", "false_alarms", "level_confidence")
            | unused_if(True, "a multi-label model weighs all rows alike", "weigh_rare_labels")
        )
