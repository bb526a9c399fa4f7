"""What the notebooks share: data, the recorded experiments, and the export."""

import os
import re
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

import tfshorttext
from tfshorttext.data.datasets import load_dataset
from tfshorttext.data.examples import Examples, Splits, TaskName
from tfshorttext.data.sample import load_sample
from tfshorttext.data.splits import hold_out

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "scripts"))
tfshorttext.start_tensorflow()
# The hub's client asks for Jupyter widgets, which nothing here needs.
warnings.filterwarnings("ignore", "IProgress not found")

# "download", or a folder that has the public data sets. Empty means the bundled sample.
DATA = os.environ.get("NOTEBOOK_DATA", "")


def load(task: TaskName, dataset: str = "", rows: int = 0, without: str | None = None) -> Splits:
    """Train, dev and test parts. `rows` takes a subset of the public data set."""
    from reproduction.run import subset

    public = bool(DATA and dataset)
    folder = None if DATA == "download" else ROOT / DATA
    splits = load_dataset(dataset, folder) if public else load_sample(task)
    if not dataset:
        return splits
    if splits.dev is None:
        splits = Splits(*hold_out(splits.train, 0.1, seed=0), splits.test)
    name = dataset if public else "The bundled sample"
    if public and rows:
        splits, name = subset(splits, rows, without), f"A subset of {dataset}"
    sizes = (f"{len(own):,} {part}" for part, own in vars(splits).items())
    print(f"{name}: {', '.join(sizes)} rows.")
    return splits


def first_rows(examples: Examples, count: int = 4) -> pd.DataFrame:
    rows = [
        {
            "text": row.text,
            "text_b": row.text_b,
            "label": row.label,
            "slots": ", ".join(f"{s.name}={row.text[s.start : s.end]}" for s in row.spans) or None,
        }
        for row in examples.rows[:: max(len(examples) // count, 1)][:count]
    ]
    pd.set_option("display.max_colwidth", 120)
    return pd.DataFrame(rows).dropna(axis="columns", how="all").fillna("")


def recorded(paper: str, table: str, metric: str) -> dict[str, list[float]]:
    """Each seed's score in percent, for each row of a table in docs/papers/."""
    rows = _table(paper, table).rows
    scores = {label.replace("`", ""): _percent(trial, metric) for label, trial in rows.items()}
    return {label: own for label, own in scores.items() if own}


def headline(paper: str) -> dict[str, list[float]]:
    """The paper's own figure, where our copy has it, and the scores of our two recipes."""
    figure = _table(paper, "headline").figures[0]
    reported = re.match(r"[\d.]+", figure.reported)
    return ({"The paper": [float(reported[0])]} if reported else {}) | {
        "Our paper recipe": _percent(figure.paper, figure.metric),
        "Our default recipe": _percent(figure.default, figure.metric),
    }


def _table(paper: str, name: str) -> Any:
    from reproduction.papers import PAPERS

    return next(table for table in PAPERS[paper] if table.name == name)


def _percent(trial: Any, metric: str) -> list[float]:
    return [100 * result[metric] for result in trial.results()]


def folder(name: str) -> Path:
    """Where a model is saved. The sample's have other labels, so they are kept apart."""
    out = Path("..", "saved_models", "notebooks", "public" if DATA else "sample", name)
    out.mkdir(parents=True, exist_ok=True)
    return out


def export(
    name: str,
    answer: Callable[..., Any],
    networks: dict[str, Any],
    parts: list[Any],
    splits: Splits,
    labels: Sequence[str] = (),
) -> tfshorttext.Model:
    """Verify and export a function from raw text to answers, as `tfshorttext train` does."""
    from tfshorttext.export.pipeline import Pipeline
    from tfshorttext.workflows.runs import export_model

    pipeline = Pipeline({"serving_default": answer}, networks, parts, labels)
    return export_model(pipeline, {"task": splits.train.task, "model": name}, splits, folder(name))
