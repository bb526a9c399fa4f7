"""What `suggest` saves `fast`, which hidden intents it finds, and what a long log costs."""

import json
import random
import subprocess
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pandas as pd

import tfshorttext
from tfshorttext.data.datasets.loading import load_dataset
from tfshorttext.data.examples import Example, Examples, Splits

_SETS = "clinc150", "cic"
_FIRST_ROWS, _ROUNDS, _A_ROUND = 3, 3, 300
_HIDDEN, _LEAST_MESSAGES, _LOOKED_AT = 10, 20, 20
# A child's peak memory starts at its parent's, so the command is run by a small process.
_METER = (
    "import resource, subprocess, sys; subprocess.check_call(sys.argv[1:]); "
    "print(list(resource.getrusage(resource.RUSAGE_CHILDREN)))"
)


def labelling(args: Namespace) -> Iterator[dict[str, Any]]:
    """From three rows a label, the rest of the training part is labelled as chosen or at random."""
    for name in _SETS:
        data = load_dataset(name, args.data_dir)
        first, rest, seen = list[Example](), list[Example](), Counter[str | None]()
        for row in random.Random(0).sample(data.train.rows, len(data.train)):
            seen[row.label] += 1
            (first if seen[row.label] <= _FIRST_ROWS else rest).append(row)
        by_text, chosen, accuracy = {row.text: row for row in rest}, list(first), {}
        for step in range(_ROUNDS + 1):
            model = _train(args, data, chosen)
            accuracy[f"{len(chosen) - len(first)} chosen"] = _accuracies(model)
            if step < _ROUNDS:
                known = data.train.with_rows(chosen)
                picks = tfshorttext.suggest(model, _log(rest), _A_ROUND, examples=known)
                chosen += [by_text[row["text"]] for row in picks["suggestions"]]
        for count in (_ROUNDS * _A_ROUND, 2 * _ROUNDS * _A_ROUND):
            model = _train(args, data, first + rest[:count])
            accuracy[f"{count} random"] = _accuracies(model)
        yield {"data": name, "first": len(first), **accuracy}


def groups(args: Namespace) -> Iterator[dict[str, Any]]:
    """The test part is the log. An intent comes up if it has most of some group's messages."""
    for name in _SETS:
        data = load_dataset(name, args.data_dir)
        assert data.test
        sizes = Counter(row.label or "" for row in data.test.rows)
        common = sorted(label for label, size in sizes.items() if size >= _LEAST_MESSAGES)
        hidden = set(random.Random(0).sample(common, _HIDDEN))
        model = _train(args, data, [row for row in data.train.rows if row.label not in hidden])
        truth, leading = {row.text: row.label for row in data.test.rows}, []
        for group in tfshorttext.suggest(model, _log(data.test.rows))["groups"]:
            own = Counter(truth[row["text"]] for row in group["messages"])
            ((label, count),) = own.most_common(1)
            leading.append(label if 2 * count > own.total() else None)
        found = {f"first {n}": len(hidden & set(leading[:n])) for n in (_LOOKED_AT, len(leading))}
        yield {"data": name, **found}


def stream(args: Namespace) -> Iterator[dict[str, Any]]:
    """Peak memory of the command, on logs in which nine lines of ten are new."""
    data = load_dataset("cic", args.data_dir)
    model, draw = _train(args, data, data.train.rows[:500]), random.Random(0)
    for lines in (100_000, 1_000_000):
        with (log := args.folder / "log.txt").open("w", encoding="utf-8") as file:
            for line in range(lines):
                print(
                    draw.choice(data.train.rows).text + f"，单号{line}" * (line % 10 > 0), file=file
                )
        command = ["-m", "tfshorttext", "suggest", str(model.path), "--input", str(log), "--json"]
        command += ["--input-format", "lines"]
        metered = [sys.executable, "-c", _METER, sys.executable, *command]
        result, usage = map(json.loads, subprocess.check_output(metered).splitlines())
        yield {"lines": result["lines"], "peak_mb": usage[2] // 1024, "cpu_seconds": sum(usage[:2])}


def _train(args: Namespace, data: Splits, rows: list[Example]) -> Any:
    train: Examples = data.train.with_rows(rows)
    return tfshorttext.train("fast", train, test=data.test, out=args.folder / "m", replace=True)


def _accuracies(model: Any) -> dict[str, float]:
    return {name: score for name, score in model.metrics.items() if name.endswith("accuracy")}


def _log(rows: list[Example]) -> pd.DataFrame:
    return pd.DataFrame({"text": [row.text for row in rows]})
