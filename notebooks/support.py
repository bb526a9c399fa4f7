"""What the notebooks share: data, pictures, the reproduction's tables, and the export."""

import html
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import HTML, Markdown
from matplotlib_inline.backend_inline import set_matplotlib_formats

import tfshorttext
from tfshorttext.data.datasets import load_dataset
from tfshorttext.data.examples import Examples, Splits, TaskName
from tfshorttext.data.sample import load_sample

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "scripts"))
tfshorttext.start_tensorflow()

# In SVG the browser draws the text, so Chinese needs no font here.
set_matplotlib_formats("svg")
plt.rcParams |= {"svg.fonttype": "none"}
warnings.filterwarnings("ignore", "Glyph")


def load(task: TaskName, dataset: str | None, data_dir: str | None = None) -> Splits:
    return load_dataset(dataset, data_dir) if dataset else load_sample(task)


def first_rows(examples: Examples, count: int = 6) -> pd.DataFrame:
    rows = [
        {
            "text": row.text,
            "text_b": row.text_b,
            "label": row.label,
            "slots": ", ".join(f"{s.name}={row.text[s.start : s.end]}" for s in row.spans) or None,
        }
        for row in examples.rows[:count]
    ]
    return pd.DataFrame(rows).dropna(axis="columns", how="all").fillna("")


def shade(*lines: tuple[Sequence[str], Sequence[float]]) -> HTML:
    """Each line's tokens, darker where their weight is higher."""

    def line(tokens: Sequence[str], weights: Sequence[float]) -> str:
        shares = np.asarray(weights)[: len(tokens)] / np.max(weights[: len(tokens)])
        return "".join(
            f'<span style="background:rgba(255,140,0,{share:.2f});padding:2px">'
            f"{html.escape(token)}</span>"
            for token, share in zip(tokens, shares, strict=True)
        )

    return HTML("".join(f"<p>{line(*own)}</p>" for own in lines))


def heatmap(values: Any, rows: Sequence[str], columns: Sequence[str], title: str) -> None:
    _, axes = plt.subplots(figsize=(2 + 0.3 * len(columns), 1 + 0.3 * len(rows)))
    plt.colorbar(axes.imshow(np.asarray(values)[: len(rows), : len(columns)], cmap="Oranges"))
    axes.set_title(title)
    axes.set_yticks(range(len(rows)), rows)
    axes.set_xticks(range(len(columns)), columns, rotation=90 * (max(map(len, columns)) > 2))
    plt.show()


def reproduced(paper: str, table: str) -> Markdown:
    from reproduction.papers import markdown

    return Markdown(markdown(paper, table))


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

    out = Path("..", "saved_models", "notebooks", name)
    out.mkdir(parents=True, exist_ok=True)
    pipeline = Pipeline({"serving_default": answer}, networks, parts, labels)
    return export_model(pipeline, {"task": splits.train.task, "model": name}, splits, out)
