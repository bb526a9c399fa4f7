"""What `evaluate` and `predict` return: a plain dict and a plain list that also display well.

scikit-learn, Jinja2 and pandas are imported where they are used, so importing this costs nothing.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tfshorttext.data.examples import Examples

if TYPE_CHECKING:
    import pandas as pd


class Evaluation(dict[str, Any]):
    """The metrics of one model on one set of examples."""

    def __init__(
        self,
        metrics: Mapping[str, Any],
        examples: Examples,
        predictions: Sequence[Mapping[str, Any]],
        manifest: Mapping[str, Any],
    ) -> None:
        super().__init__(metrics)
        self.examples = examples
        self.predictions = predictions
        self.manifest = manifest

    def write_report(self, path: str | os.PathLike[str]) -> Path:
        """Write one self-contained HTML page, and return its path."""
        from tfshorttext.reports.pages import render, report_path, write_page
        from tfshorttext.tasks.scoring import grade

        path = report_path(path)
        card = grade(self.examples, self.predictions)
        page = render(
            "report",
            metrics=self,
            intervals=card.intervals(),
            mistakes=card.mistakes(),
            examples=self.examples,
            predictions=self.predictions,
            manifest=self.manifest,
        )
        write_page(path, page)
        return path

    def __repr__(self) -> str:
        from tfshorttext.tasks.scoring import headline

        scores = (f"{name}={value:.4f}" for name, value in headline(self).items())
        return f"Evaluation(rows={len(self.examples)}, {', '.join(scores)})"

    def _repr_html_(self) -> str:
        from tfshorttext.reports.pages import render

        return render("evaluation", metrics=self, examples=self.examples)


class Predictions(list[dict[str, Any]]):
    """One dict for each input row, in order. `inputs` holds the texts, by input name."""

    def __init__(self, rows: Iterable[dict[str, Any]], inputs: dict[str, list[str]]) -> None:
        super().__init__(rows)
        self.inputs = inputs

    def to_frame(self) -> "pd.DataFrame":
        """The inputs, then the outputs, as columns."""
        import pandas as pd

        return pd.concat([pd.DataFrame(self.inputs), pd.DataFrame(list(self))], axis="columns")

    def _repr_html_(self) -> str:
        from tfshorttext.reports.pages import render

        return render("predictions", rows=self, inputs=self.inputs)
