"""Run any number of texts through a runner, and turn its tensors into one dict a text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from tfshorttext.export.runner import Outputs, Runner
from tfshorttext.runtime import usable_cores

Row = dict[str, Any]

# Padded tokens in a batch: enough to hide the cost of a call, few enough to stay in cache.
_BATCH_TOKENS = 8192
# A job with fewer is not worth sharing between two cores.
_LEAST_TOKENS = 1024
# Models stop reading before this many tokens.
_LONGEST = 512

_decoded: Any = np.frompyfunc(bytes.decode, 1, 1)


def run_rows(
    runner: Runner,
    columns: Mapping[str, Sequence[str]],
    signature: str,
    decode: Callable[[Outputs], list[Row]],
) -> list[Row]:
    # A lone surrogate becomes "?", which keeps offsets in place.
    encoded: Any = {
        name: np.array([text.encode(errors="replace") for text in texts], object)
        for name, texts in columns.items()
    }
    lengths = np.sum([_tokens(texts, encoded[name]) for name, texts in columns.items()], axis=0)

    def run(batch: np.ndarray) -> list[Row]:
        inputs: Any = {name: texts[batch] for name, texts in encoded.items()}
        return decode(runner.run(inputs, signature))

    if len(lengths) == 1:
        return decode(runner.run(encoded, signature))
    batches = list(_batches(lengths.clip(4, _LONGEST)))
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
    # Filling copies of one dict, a column at a time, takes half as long as building each dict.
    blank = dict.fromkeys(outputs)
    rows = [blank.copy() for _ in range(len(next(iter(outputs.values()))))]
    for name, values in outputs.items():
        plain = _decoded(values) if values.dtype == object else values
        for row, value in zip(rows, plain.tolist(), strict=True):
            row[name] = value
    return rows


def _tokens(texts: Sequence[str], encoded: Sequence[bytes]) -> np.ndarray:
    """Roughly: one for a Han character, which has three bytes, and one for four of ASCII."""
    characters, sizes = (np.fromiter(map(len, own), int, len(own)) for own in (texts, encoded))
    return (3 * sizes - characters) / 8


def _batches(lengths: np.ndarray) -> Iterator[np.ndarray]:
    """Row numbers, longest first, so that a batch's first row sets its padding."""
    order = np.argsort(-lengths, kind="stable")
    tokens = np.clip(lengths.sum() / min(usable_cores(), 2), _LEAST_TOKENS, _BATCH_TOKENS)
    while len(order):
        size = int(tokens / lengths[order[0]])
        yield order[:size]
        order = order[size:]
