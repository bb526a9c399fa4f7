"""A table of trials, drawn from their saved results."""

import statistics
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from reproduction.trial import Trial
from tfshorttext.export.markdown import table

_PLAIN_NUMBERS = {"epoch_seconds": "{:.1f}", "seconds": "{:.0f}", "rmse": "{:.2f}"}
_PLAIN_NUMBERS |= {"calibration_error": "{:.3f}", "best_epoch": "{:.0f}", "epochs": "{:.0f}"}


@dataclass(frozen=True)
class Table:
    """`columns` maps a heading to a metric. `page` is under docs/, and has a block named `name`."""

    page: str
    name: str
    columns: Mapping[str, str]
    rows: Mapping[str, Trial]
    # Whether a trial with no result gets a row.
    shows_missing: bool = True
    # How many of the first rows also have their F1 by class drawn, beside the page.
    charted: int = 0

    def markdown(self) -> str:
        def line(label: str, trial: Trial) -> list[str]:
            cells = (_cell(values(trial, metric), metric) for metric in self.columns.values())
            return [label, *cells, str(len(trial.results()) or "not run"), _commits(trial)]

        heading = ["", *self.columns, "Seeds", "Commit"]
        shown = (row for row in self.rows.items() if self.shows_missing or row[1].results())
        return table(heading, (line(*row) for row in shown))

    @property
    def trials(self) -> list[Trial]:
        return list(self.rows.values())


class Figure(NamedTuple):
    """A score as the paper reports it, and the trials that give it under our two recipes."""

    label: str
    metric: str
    reported: str
    paper: Trial
    default: Trial


@dataclass(frozen=True)
class Headline:
    """The table that opens a paper's page."""

    page: str
    figures: Sequence[Figure]
    name: str = "headline"

    def markdown(self) -> str:
        def cell(trial: Trial, metric: str) -> str:
            found = values(trial, metric)
            return f"{_cell(found, metric)} ({_commits(trial)})" if found else "not run"

        rows = (
            [own.label, own.reported, cell(own.paper, own.metric), cell(own.default, own.metric)]
            for own in self.figures
        )
        return table(["", "The paper", "Our `paper` recipe", "Our `default` recipe"], rows)

    @property
    def trials(self) -> list[Trial]:
        return [trial for own in self.figures for trial in (own.paper, own.default)]


def _commits(trial: Trial) -> str:
    return ", ".join(dict.fromkeys(result["commit"] for result in trial.results()))


def values(trial: Trial, metric: str) -> list[float]:
    return [result[metric] for result in trial.results() if metric in result]


def _cell(found: Sequence[float], metric: str) -> str:
    if not found:
        return ""
    if metric in _PLAIN_NUMBERS:
        return _PLAIN_NUMBERS[metric].format(statistics.mean(found))
    spread = f" ± {100 * statistics.stdev(found):.1f}" if len(found) > 1 else ""
    return f"{100 * statistics.mean(found):.1f}{spread}"


def draw_bars(file: Path, series: Mapping[str, Mapping[str, float]], axis: str) -> None:
    """Grouped bars, as SVG whose text stays text, so that the viewer's fonts draw the Chinese."""
    import matplotlib
    import pandas as pd

    matplotlib.use("svg")
    frame = 100 * pd.DataFrame(series)
    style: Any = {"svg.fonttype": "none", "svg.hashsalt": "bars", "font.family": "sans-serif"}
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        axes = frame.plot.barh(figsize=(7, 1.2 + 0.13 * frame.size), width=0.8, xlabel=axis)
        axes.invert_yaxis()
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False)
        axes.figure.savefig(file, bbox_inches="tight", metadata={"Date": None})
