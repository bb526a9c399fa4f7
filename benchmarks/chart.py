"""The chart of accuracy against speed, from the suites' saved results."""

import json
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from suites.against_peers import FINE_TUNED

_OURS, _PEERS = "#0b62c4", "#6b6b6b"


def draw_chart(results: Path, file: Path) -> None:
    rows = {
        name: json.loads((results / f"{name}.json").read_text())["rows"]
        for name in ("cheap", "serving", "fine-tuning")
    }
    # A peer that was timed with untuned weights is drawn at its fine-tuned accuracy.
    tuned = {g: own["accuracy"] for g, name, own in rows["fine-tuning"] if name == "Transformers"}
    figure = Figure(figsize=(9, 3.8), layout="constrained")
    for axes, dataset in zip(figure.subplots(1, len(FINE_TUNED)), FINE_TUNED, strict=True):
        for group, name, figures in rows["cheap"] + rows["serving"]:
            if group == dataset:
                colour = _OURS if "`" in name else _PEERS
                shift = {"`fast`": (-26, -3), "`accurate`": (7, 0)}.get(name, (7, -5))
                point = figures["texts_per_second"], 100 * figures.get("accuracy", tuned[group])
                axes.scatter(*point, color=colour)
                place = {"xytext": shift, "textcoords": "offset points"}
                axes.annotate(name.strip("`"), point, color=colour, **place)
        axes.set(title=dataset, xscale="log", xlim=(40, 8e6), ylabel="Accuracy, %")
        axes.set_xlabel("Texts a second, on one core")
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axes.margins(y=0.15)
        axes.spines[["top", "right"]].set_visible(False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": ""}):
        figure.savefig(file, metadata={"Date": None})
