"""Intents from few rows: accuracy, rejection and negated requests, and the time against SetFit.

The negated requests in negated.tsv are model-written.
"""

import argparse
import csv
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import tfshorttext
from tfshorttext.data.datasets import load_dataset
from tfshorttext.data.examples import Example, Examples, is_out_of_scope
from tfshorttext.export.markdown import table, write_block

HERE = Path(__file__).resolve().parent
PAGE = HERE.parents[1] / "docs" / "intents.md"
RESULTS = HERE / "results.json"
# Each set's rows a label (0 keeps all), and the sets whose test texts are off its topic.
SETS = {
    "sofmattress": (0, ("trec", "atis")),
    "powerplay11": (0, ("trec", "atis")),
    "clinc150": (5, ("trec",)),
    "cic_8_shot": (0, ("kuake_qic", "smp2019", "thucnews")),
    "smp2019": (8, ("cic", "bq")),
}
COLUMNS = {
    "in_scope": "In scope",
    "overall": "Overall",
    "off_topic": "Off-topic flagged",
    "refused": "Right but refused",
    "negated": "Negations heeded",
}
_OFF_TOPIC_ROWS = 150


def training_rows(name: str, data_dir: str | None, seed: int) -> Examples:
    train, each = load_dataset(name, data_dir).train, SETS[name][0]
    rows, counts = [], Counter[str | None]()
    for row in random.Random(seed).sample(train.rows, len(train)):
        counts[row.label] += 1
        if not is_out_of_scope(row.label) and counts[row.label] <= (each or len(train)):
            rows.append(Example(row.text, row.label))
    return replace(train, task="classification", rows=rows)


def test_rows(name: str, data_dir: str | None) -> list[Example]:
    test = load_dataset(name, data_dir).test
    assert test is not None
    return test.rows


def measure(model: tfshorttext.Model, name: str, data_dir: str | None) -> dict[str, float]:
    rows = test_rows(name, data_dir)
    answered = list(zip(rows, model.predict_rows(rows), strict=True))
    inside = [(row, answer) for row, answer in answered if not is_out_of_scope(row.label)]
    right = [answer["out_of_scope"] for row, answer in inside if answer["label"] == row.label]
    caught = sum(a["out_of_scope"] for row, a in answered if is_out_of_scope(row.label))
    others = [
        row
        for other in SETS[name][1]
        for row in random.Random(0).sample(test_rows(other, data_dir), _OFF_TOPIC_ROWS)
    ]
    with (HERE / "negated.tsv").open(encoding="utf-8") as file:
        pairs = [row for row in csv.DictReader(file, delimiter="\t") if row["set"] == name]
    asked, denied = (model.predict([pair[key] for pair in pairs]) for key in ("request", "negated"))
    heeded = [
        no["out_of_scope"] or no["label"] != yes["label"]
        for yes, no in zip(asked, denied, strict=True)
        if not yes["out_of_scope"]
    ]
    overall = {"overall": (right.count(False) + caught) / len(rows)}
    return (overall if len(inside) < len(rows) else {}) | {
        "in_scope": len(right) / len(inside),
        "off_topic": statistics.fmean(a["out_of_scope"] for a in model.predict_rows(others)),
        "refused": statistics.fmean(right),
        "negated": statistics.fmean(heeded),
    }


def against_setfit(python: str, data_dir: str | None) -> str:
    """Each side is one whole process, from its imports to a saved model."""
    lines = []
    for name in ("sofmattress", "powerplay11"):
        with tempfile.TemporaryDirectory() as folder:
            file, rows = Path(folder, "train.jsonl"), training_rows(name, data_dir, 0).rows
            file.write_text("\n".join(json.dumps({"text": r.text, "label": r.label}) for r in rows))
            ours = [sys.executable, "-m", "tfshorttext", "train", "--train", file, "--out"]
            peer, own = (
                _seconds([*command, Path(folder, side)])
                for side, command in (("a", [python, HERE / "setfit_peer.py", file]), ("b", ours))
            )
        lines.append([name, f"{peer:.0f}", f"{own:.0f} ({peer / own:.1f}x faster)"])
    return table(["Data", "SetFit, s", "`accurate`, s"], lines)


def _seconds(command: list) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def draw(results: dict[str, list[dict[str, float]]]) -> str:
    def cell(runs: list[dict[str, float]], key: str) -> str:
        return f"{100 * statistics.fmean(run[key] for run in runs):.1f}" if key in runs[0] else ""

    rows = (
        [name, *(cell(runs, key) for key in COLUMNS), str(len(runs))]
        for name, runs in results.items()
    )
    return table(["Data and model", *COLUMNS.values(), "Seeds"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("sets", nargs="*", metavar="SET", help=f"of {', '.join(SETS)} (default: all)")
    add("--models", nargs="+", default=["accurate", "fast"], metavar="MODEL")
    add("--seeds", type=int, default=5, metavar="N")
    add("--data-dir", metavar="DIR", help="where the data sets are (default: download)")
    add("--setfit", metavar="PYTHON", help="only time training, with a Python that has SetFit")
    args = parser.parse_args()
    if args.setfit:
        write_block(PAGE, "setfit", against_setfit(args.setfit, args.data_dir))
        return
    results = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    for name in args.sets or SETS:
        for model in args.models:
            runs = results[f"{name}: `{model}`"] = []
            for seed in range(args.seeds):
                with tempfile.TemporaryDirectory() as out:
                    rows = training_rows(name, args.data_dir, seed)
                    trained = tfshorttext.train(model, rows, out=out, seed=seed)
                    runs.append(
                        {k: round(v, 4) for k, v in measure(trained, name, args.data_dir).items()}
                    )
                print(name, model, runs[-1], flush=True)
                RESULTS.write_text(json.dumps(results) + "\n")
    write_block(PAGE, "few-rows", draw(results))


if __name__ == "__main__":
    main()
