"""What `evaluate` and `predict` return: a plain dict and a plain list that also display well.

scikit-learn, Jinja2 and pandas are imported where they are used, so importing this costs nothing.
"""

import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tfshorttext.data.examples import Examples
from tfshorttext.errors import require_extra

if TYPE_CHECKING:
    import pandas as pd

    from tfshorttext.reports.review import Review

log = logging.getLogger("tfshorttext")


class Evaluation(dict[str, Any]):
    """The metrics of one model on one set of examples. `origin` is its folder or its URL."""

    def __init__(
        self,
        metrics: Mapping[str, Any],
        examples: Examples,
        predictions: Sequence[Mapping[str, Any]],
        manifest: Mapping[str, Any],
        origin: Path | str | None = None,
    ) -> None:
        super().__init__(metrics)
        self.examples = examples
        self.predictions = predictions
        self.manifest = manifest
        self.origin = origin

    def write_report(self, path: str | os.PathLike[str]) -> Path:
        """Write one self-contained HTML page, and return its path."""
        from tfshorttext.reports.pages import report_path, write_page
        from tfshorttext.reports.text import model_name

        path = report_path(path)
        write_page(path, self._review().page(self.manifest, model_name(self.origin)))
        return path

    def write_mistakes(self, path: str | os.PathLike[str]) -> Path:
        """Write every wrong row to a .xlsx, .csv, .tsv, .jsonl or .json file; return its path."""
        from tfshorttext.reports.mistakes import mistakes_path

        path = mistakes_path(path, self.examples.source)
        table = self._review().table()
        table.write(path)
        log.info(f"Wrote {len(table.rows):,} wrong rows to {path}.")
        return path

    def _review(self) -> "Review":
        from tfshorttext.reports.review import Review

        return Review(self, self.examples, self.predictions)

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
        """The inputs, then the outputs, as columns. It needs the extra `pandas`."""
        require_extra("pandas", "to_frame()", "pandas")
        import pandas as pd

        return pd.concat([pd.DataFrame(self.inputs), pd.DataFrame(list(self))], axis="columns")

    def _repr_html_(self) -> str:
        from tfshorttext.reports.pages import render

        return render("predictions", rows=self, inputs=self.inputs)
