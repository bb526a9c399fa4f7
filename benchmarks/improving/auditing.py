"""How many wrong labels `audit` finds, and what correcting them is worth."""

import json
import random
import subprocess
import time
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import tfshorttext
from tfshorttext.data.datasets.loading import load_dataset
from tfshorttext.data.examples import Examples

# The data set, its part, how many of its labels (0 for all), and how many rows.
_SETS = (
    ("clinc150", "train", 15, 1500),
    ("clinc150", "train", 0, 10_000),
    ("thucnews", "train", 0, 1500),
    ("thucnews", "train", 0, 10_000),
    ("bq", "test", 0, 10_000),
)
_PEER = Path(__file__).parents[1] / "peers" / "wrong_labels.py"


def flips(args: Namespace) -> Iterator[dict[str, Any]]:
    """The share of flipped labels among as many top suspects."""
    for name, part, labels, rows in _SETS:
        examples = _flipped(getattr(load_dataset(name, args.data_dir), part), labels, rows)
        result: dict[str, Any] = {"data": name, "labels": labels, "rows": rows}
        for encoder in ("auto", "none"):
            start = time.process_time()
            audit = tfshorttext.audit(examples, encoder=encoder)
            found = _found([row["line"] for row in audit["suspects"]], rows)
            result[audit["encoder"] or "none"] = found, round(time.process_time() - start)
            if audit["encoder"] is None:
                break
        if args.peer_python:
            sent = json.dumps([(row.text, row.text_b, row.label) for row in examples.rows])
            ranked = subprocess.check_output([args.peer_python, _PEER], input=sent, text=True)
            result["cleanlab"] = {k: _found(v, rows) for k, v in json.loads(ranked).items()}
        yield result


def cic(args: Namespace) -> Iterator[dict[str, Any]]:
    """`fast` on cic's own labels, and on those that `audit --correct` leaves."""
    data, corrected = load_dataset("cic", args.data_dir), args.folder / "cic.csv"
    changed = tfshorttext.audit(data.train, corrected, encoder="none", correct=True)["likely_wrong"]
    for name, rows in ("as published", data.train), (f"{changed} corrected", corrected):
        model = tfshorttext.train("fast", rows, test=data.test, out=args.folder / "cic")
        yield {"labels": name, **{key: model.metrics[key] for key in ("accuracy", "macro_f1")}}


def _flipped(examples: Examples, labels: int, rows: int) -> Examples:
    """A random sample whose `line` is its position. Every tenth row gets another label."""
    draw, names = random.Random(0), sorted({row.label or "" for row in examples.rows})
    names = draw.sample(names, labels or len(names))
    sample = draw.sample([row for row in examples.rows if row.label in names], rows)
    for at in range(0, rows, 10):
        others = [name for name in names if name != sample[at].label]
        sample[at] = replace(sample[at], label=draw.choice(others))
    return examples.with_rows(replace(row, line=at) for at, row in enumerate(sample))


def _found(ranked: list[int], rows: int) -> float:
    return sum(line % 10 == 0 for line in ranked[: rows // 10]) / (rows // 10)
