"""How every contestant, in either environment, gets its work and times its answers."""

import json
import statistics
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

Work = dict[str, Any]
Result = dict[str, Any]
Predict = Callable[[list[Any]], Sequence[Any]]

BATCH = 32
_SECONDS_A_MEASURE = 2.0


def serve(contestants: Mapping[str, Callable[[Work], Result]]) -> None:
    """Run the contestant that the command line names, and write its result beside its work."""
    name, file = sys.argv[1], Path(sys.argv[2])
    result = contestants[name](json.loads(file.read_text("utf-8")))
    file.with_suffix(".result").write_text(json.dumps(result))


def accuracy(predicted: Sequence[Any], gold: Sequence[Any]) -> float:
    return statistics.mean(float(a == b) for a, b in zip(predicted, gold, strict=True))


def clock_for(work: Work) -> Callable[[], float]:
    return time.process_time if work["cpu_time"] else time.perf_counter


def measure(predict: Predict, work: Work) -> Result:
    """Accuracy and throughput on the test part from raw text, then latency for single texts."""
    test, clock = work["test"], clock_for(work)
    texts, passes, latencies = test["texts"], list[float](), list[float]()
    # Enough texts to reach every stage of a cascade, each of which is set up at its first use.
    predict(texts[:200])
    while sum(passes) < _SECONDS_A_MEASURE:
        started = clock()
        predicted = predict(texts)
        passes.append(clock() - started)
    while sum(latencies) < _SECONDS_A_MEASURE or len(latencies) < 100:
        started = clock()
        predict([texts[len(latencies) % len(texts)]])
        latencies.append(clock() - started)
    percentiles = statistics.quantiles(latencies, n=100)
    return {
        "accuracy": accuracy(predicted, test["labels"]),
        "texts_per_second": len(texts) / statistics.median(passes),
        "p50_ms": 1000 * percentiles[49],
        "p99_ms": 1000 * percentiles[98],
    }


def by_length(predict: Predict) -> Predict:
    """Batch texts of like length, as anyone who cares for speed would."""

    def sorted_predict(texts: list[str]) -> list[str]:
        order, labels = np.argsort([len(text) for text in texts]), np.empty(len(texts), object)
        for start in range(0, len(texts), BATCH):
            rows = order[start : start + BATCH]
            labels[rows] = predict([texts[row] for row in rows])
        return labels.tolist()

    return sorted_predict


def megabytes(path: Path) -> float:
    files = path.rglob("*") if path.is_dir() else [path]
    return sum(file.stat().st_size for file in files if file.is_file()) / 1e6
