"""An evaluation looked at row by row, in the terms of its task's template."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tfshorttext.data.examples import Examples
from tfshorttext.reports.classes import LISTED_CLASSES, longest_list, weakest_first
from tfshorttext.reports.comparisons import Comparison
from tfshorttext.reports.mistakes import MistakeTable
from tfshorttext.reports.pages import render, task_template
from tfshorttext.reports.threshold import threshold_in_use
from tfshorttext.tasks.metrics.scorecard import Prediction
from tfshorttext.tasks.registry import TASKS
from tfshorttext.tasks.scoring import grade


class Review:
    def __init__(
        self, metrics: Mapping[str, Any], examples: Examples, predictions: Sequence[Prediction]
    ) -> None:
        self.metrics, self.examples, self.predictions = metrics, examples, predictions
        self.task = task_template(examples.task)
        self.card = grade(examples, predictions)
        self.mistakes = self.card.mistakes()
        self.comparisons: dict[str, Comparison] = {
            noun: comparison
            for noun, compare in self.task.COMPARED.items()
            if (comparison := compare(examples.rows, predictions, metrics))
        }

    def table(self) -> MistakeTable:
        """The wrong rows, most confident first."""
        rows = [self.examples.rows[position] for position in self.mistakes]
        places: dict[str, list[Any]] = {
            "file": [Path(row.file).name for row in rows],
            "line": [row.line for row in rows],
        }
        columns = {name: cells for name, cells in places.items() if any(cells)}
        columns |= TASKS[self.examples.task].columns(rows)
        for noun, comparison in self.comparisons.items():
            sides = {"expected": comparison.expected, "predicted": comparison.predicted}
            for side, items in sides.items():
                texts = ("; ".join(item.text for item in items[at]) for at in self.mistakes)
                columns[f"{side}_{noun}"] = list(texts)
        for name, output in self.task.SAVED_OUTPUTS.items():
            if output in self.predictions[0]:
                columns[name] = [self.predictions[at][output] for at in self.mistakes]
        return MistakeTable(list(columns), list(map(list, zip(*columns.values(), strict=True))))

    def page(self, manifest: Mapping[str, Any], model: str) -> str:
        classes = {noun: weakest_first(c, self.mistakes) for noun, c in self.comparisons.items()}
        listed = {noun: found[:LISTED_CLASSES] for noun, found in classes.items()}
        has_threshold = hasattr(self.task, "THRESHOLD_RULE")
        return render(
            "report",
            task=self.task,
            model=model,
            manifest=manifest,
            metrics=self.metrics,
            intervals=self.card.intervals(),
            threshold=threshold_in_use(manifest, self.predictions) if has_threshold else None,
            examples=self.examples,
            predictions=self.predictions,
            comparisons=self.comparisons,
            classes=listed,
            unlisted={noun: len(found[LISTED_CLASSES:]) for noun, found in classes.items()},
            longest_list=longest_list([own for kind in listed.values() for own in kind]),
            mistakes=self.mistakes,
            workbook=self.table().excel_url() if self.mistakes else None,
        )
