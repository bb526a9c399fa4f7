"""Run any number of texts through a runner, and turn its tensors into one dict a text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from tfshorttext.export.runner import Outputs, Runner

Row = dict[str, Any]

# Padded characters in a batch: enough to hide the cost of a call, few enough to stay in cache.
_BATCH_CHARACTERS = 8192
# Models stop reading long before this many characters.
_LONGEST = 512


def run_rows(
    runner: Runner,
    columns: Mapping[str, Sequence[str]],
    signature: str,
    decode: Callable[[Outputs], list[Row]],
) -> list[Row]:
    # A lone surrogate becomes "?", which keeps offsets in place.
    encoded = {
        name: np.array([text.encode(errors="replace") for text in texts], object)
        for name, texts in columns.items()
    }
    lengths = np.sum([list(map(len, texts)) for texts in columns.values()], axis=0, dtype=int)
    batches = list(_batches(np.clip(lengths, 8, _LONGEST)))

    def run(batch: np.ndarray) -> list[Row]:
        inputs: Any = {name: texts[batch] for name, texts in encoded.items()}
        return decode(runner.run(inputs, signature))

    if len(lengths) == 1:
        return run(batches[0])
    rows: list[Row] = [{}] * len(lengths)
    # The text ops use one core, so a second batch runs beside the first.
    pool = ThreadPoolExecutor(2)
    try:
        for batch, answers in zip(batches, pool.map(run, batches), strict=True):
            for index, answer in zip(batch.tolist(), answers, strict=True):
                rows[index] = answer
    finally:
        pool.shutdown(cancel_futures=True)
    return rows


def to_rows(outputs: Outputs) -> list[Row]:
    columns = {name: _plain(values) for name, values in outputs.items()}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _plain(values: np.ndarray) -> list[Any]:
    return (
        np.frompyfunc(bytes.decode, 1, 1)(values) if values.dtype == object else values
    ).tolist()


def _batches(lengths: np.ndarray) -> Iterator[np.ndarray]:
    """Row numbers, longest first, so that a batch's first row sets its padding."""
    order = np.argsort(-lengths, kind="stable")
    while len(order):
        size = _BATCH_CHARACTERS // lengths[order[0]]
        yield order[:size]
        order = order[size:]
