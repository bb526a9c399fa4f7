"""The notebooks' pictures. They are PNG, which GitHub shows."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.font_manager import get_font_names
from matplotlib.ticker import MaxNLocator

_CHINESE = ["Noto Sans CJK SC", "Noto Sans CJK JP", "PingFang SC", "Microsoft YaHei", "SimHei"]
_FOUND = [name for name in _CHINESE if name in get_font_names()]
if not _FOUND:
    print("Install the font Noto Sans CJK, or the pictures will show Chinese as boxes.")
    warnings.filterwarnings("ignore", "Glyph")
plt.rcParams |= {
    "font.family": ["DejaVu Sans", *_FOUND[:1]],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
}


def curves(histories: Mapping[str, Mapping[str, Sequence[float]]]) -> None:
    """Each network's loss by epoch, and its accuracy if that was measured."""
    metrics = [name for name in ("loss", "accuracy") if name in next(iter(histories.values()))]
    size = 1 + 4 * len(metrics), 3.2
    figure, row = plt.subplots(1, len(metrics), figsize=size, squeeze=False, layout="constrained")
    for axes, metric in zip(row[0], metrics, strict=True):
        for number, (name, history) in enumerate(histories.items()):
            epochs, colour = range(1, len(history[metric]) + 1), f"C{number}"
            axes.plot(epochs, history[metric], ":", color=colour, label=f"{name}, train")
            axes.plot(epochs, history[f"val_{metric}"], color=colour, label=f"{name}, dev")
        axes.set(title=metric.title(), xlabel="Epoch")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    legend = row[0, 0].get_legend_handles_labels()
    figure.legend(*legend, loc="outside lower center", ncols=max(len(histories), 2), frameon=False)
    plt.show()


def shade(
    texts: Sequence[Sequence[str]], weights: Any, title: str, names: Sequence[str] = ()
) -> None:
    """A line of tokens for each text, darker where a token's weight is higher."""
    # In the width of a Latin letter, with a margin. A Chinese character is about twice as wide.
    widths = [[1 + sum(1 if c.isascii() else 1.7 for c in token) for token in t] for t in texts]
    longest = max(map(sum, widths))
    axes = plt.figure(figsize=(0.095 * longest, 0.36 * len(texts))).add_axes((0, 0, 1, 1))
    for line, (tokens, sizes) in enumerate(zip(texts, widths, strict=True)):
        own = np.asarray(weights[line], float)[: len(tokens)]
        colours = plt.colormaps["Oranges"](0.7 * own / (own.max() or 1))
        bars = axes.barh(line, sizes, 0.8, np.cumsum(sizes) - sizes, color=colours, edgecolor="w")
        axes.bar_label(bars, tokens, label_type="center")
    axes.set(xticks=[], xlim=(0, longest), ylim=(len(texts) - 0.5, -0.5))
    axes.set_title(title, loc="left")
    axes.set_yticks(range(len(names)), names)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    plt.show()


def heatmap(values: Any, rows: Sequence[str], columns: Sequence[str], title: str) -> None:
    _, axes = plt.subplots(figsize=(2 + 0.3 * len(columns), 1 + 0.3 * len(rows)))
    image = axes.imshow(np.asarray(values)[: len(rows), : len(columns)], cmap="Oranges")
    plt.colorbar(image, shrink=0.7)
    axes.set_title(title)
    axes.set_yticks(range(len(rows)), rows)
    axes.set_xticks(range(len(columns)), columns, rotation=90 * (max(map(len, columns)) > 2))
    plt.show()


def scores(by_name: Mapping[str, Sequence[float]], axis: str) -> None:
    """A dot for each run, with the mean at the right."""
    _, axes = plt.subplots(figsize=(5.5, 0.4 + 0.36 * len(by_name)))
    for line, (name, own) in enumerate(by_name.items()):
        colour = "C3" if name.startswith("The paper") else "C0"
        axes.plot(own, [line] * len(own), "o", color=colour, alpha=0.7)
        place = axes.get_yaxis_transform()
        axes.text(1.02, line, f"{np.mean(own):.1f}", transform=place, va="center")
    axes.set_yticks(range(len(by_name)), list(by_name))
    axes.set(xlabel=axis, ylim=(len(by_name) - 0.5, -0.5))
    axes.grid(axis="y", color="0.9")
    plt.show()
