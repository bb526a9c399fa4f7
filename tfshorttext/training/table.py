"""Features that are computed once, stored without padding, and padded batch by batch."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import tensorflow as tf

Batch = dict[str, tf.Tensor]

_CHUNK = 2048


def without_autotune(dataset: tf.data.Dataset) -> tf.data.Dataset:
    """Prefetch two batches. The autotuner often stalls for seconds when its iterator ends."""
    options = tf.data.Options()
    options.autotune.enabled = False
    return dataset.prefetch(2).with_options(options)


@dataclass(frozen=True)
class Sequences:
    """Rows of different lengths, end to end. The last entry of `values` is the padding."""

    values: tf.Tensor
    starts: tf.Tensor
    lengths: tf.Tensor

    @classmethod
    def join(cls, chunks: Iterable[tuple[np.ndarray, np.ndarray]]) -> "Sequences":
        """Join chunks of padded rows, each with its rows' lengths."""
        parts = [(rows[np.arange(rows.shape[1]) < sizes[:, None]], sizes) for rows, sizes in chunks]
        values = np.concatenate([*(part for part, _ in parts), np.zeros_like(parts[0][0][:1])])
        lengths = np.concatenate([sizes for _, sizes in parts]).astype(np.int64)
        return cls(*map(tf.constant, (values, np.cumsum(lengths) - lengths, lengths)))

    def take(self, rows: tf.Tensor) -> tf.Tensor:
        lengths = tf.gather(self.lengths, rows)[:, None]
        offsets = tf.range(tf.reduce_max(lengths))
        positions = tf.gather(self.starts, rows)[:, None] + offsets
        padding = self.values.shape[0] - 1
        return tf.gather(self.values, tf.where(offsets < lengths, positions, padding))


@dataclass(frozen=True)
class Table:
    columns: Mapping[str, tf.Tensor | Sequences]
    # How many equally long variants of the data it holds, end to end. An epoch reads one.
    versions: int = 1

    @classmethod
    def of(
        cls,
        features: Callable[..., Batch],
        *columns: Sequence[Any] | np.ndarray,
        guides: Mapping[str, str] | None = None,
    ) -> "Table":
        """Run `features` over the columns in tf.data.

        An output whose second axis has no fixed size is a sequence, which ends at its last entry
        that is not 0. `guides` maps a sequence that may end in zeros to one of the same length.
        """
        tensors = tuple(c if tf.is_tensor(c) else tf.constant(c) for c in columns)

        # AutoGraph would rewrite the source of every text op, which takes seconds.
        @tf.autograph.experimental.do_not_convert
        def chunk_at(start: tf.Tensor) -> Batch:
            return features(*(tensor[start : start + _CHUNK] for tensor in tensors))

        dataset = tf.data.Dataset.range(0, len(tensors[0]), _CHUNK).map(chunk_at)
        chunks = list(without_autotune(dataset).as_numpy_iterator())
        stored: dict[str, tf.Tensor | Sequences] = {}
        for name, spec in dataset.element_spec.items():
            if spec.shape.rank > 1 and spec.shape[1] is None:
                guide = (guides or {}).get(name, name)
                stored[name] = Sequences.join((c[name], _lengths(c[guide])) for c in chunks)
            else:
                stored[name] = tf.constant(np.concatenate([chunk[name] for chunk in chunks]))
        return cls(stored)

    def __len__(self) -> int:
        return len(self.lengths())

    def with_columns(self, **columns: np.ndarray | Sequences) -> "Table":
        """Add columns, such as targets. An array has one entry a row."""
        added = {k: c if isinstance(c, Sequences) else tf.constant(c) for k, c in columns.items()}
        return replace(self, columns={**self.columns, **added})

    def without(self, name: str) -> "Table":
        return replace(self, columns={k: c for k, c in self.columns.items() if k != name})

    def lengths(self) -> np.ndarray:
        """Each row's longest sequence, by which rows are grouped into batches."""
        return np.max(
            [
                column.lengths if isinstance(column, Sequences) else np.ones(len(column), np.int64)
                for column in self.columns.values()
            ],
            axis=0,
        )

    def spec(self) -> dict[str, tf.TensorSpec]:
        """What `take` gives."""
        return {
            name: tf.TensorSpec([None, None, *column.values.shape[1:]], column.values.dtype)
            if isinstance(column, Sequences)
            else tf.TensorSpec([None, *column.shape[1:]], column.dtype)
            for name, column in self.columns.items()
        }

    def take(self, rows: tf.Tensor) -> Batch:
        return {
            name: column.take(rows) if isinstance(column, Sequences) else tf.gather(column, rows)
            for name, column in self.columns.items()
        }


def _lengths(ids: np.ndarray) -> np.ndarray:
    """At least 1, so that an empty text is one padding token and no axis is empty."""
    present = (ids != 0).any(axis=tuple(range(2, ids.ndim)))
    return np.max(present * np.arange(1, ids.shape[1] + 1), axis=1, initial=1)
