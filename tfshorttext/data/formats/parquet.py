"""Parquet files, as Hugging Face publishes its data sets."""

import json
from collections.abc import Iterator
from typing import Any

from tfshorttext.data import limits
from tfshorttext.data.formats.records import from_records
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import SAMPLE_ROWS, Table
from tfshorttext.errors import require_extra

SIGNATURE = b"PAR1"


def read(source: Source) -> Table:
    """A row's "line" is its position, counted from 1."""
    require_extra("parquet", "A Parquet file", "pyarrow")
    import pyarrow.parquet

    def records() -> Iterator[tuple[int, Any]]:
        try:
            with source.open() as stream:
                file = pyarrow.parquet.ParquetFile(stream)
                _require_small_groups(source, file.metadata)
                classes = _class_names(file.schema_arrow.metadata or {})
                batches = file.iter_batches(SAMPLE_ROWS, use_threads=False)
                for line, row in enumerate((r for b in batches for r in b.to_pylist()), 1):
                    yield line, {key: _named(cell, classes.get(key)) for key, cell in row.items()}
        except pyarrow.ArrowException:
            raise source.error("it is damaged, or is not a Parquet file.") from None

    return from_records(source, "Parquet", records)


def _require_small_groups(source: Source, metadata: Any) -> None:
    sizes = (metadata.row_group(i).total_byte_size for i in range(metadata.num_row_groups))
    if sum(sizes) > limits.FILE_BYTES:
        raise source.too_large(limits.FILE_BYTES, "Save it as JSON Lines.")


def _class_names(metadata: dict[bytes, bytes]) -> dict[str, list[str]]:
    """Hugging Face stores labels and tags as numbers, and their names beside the table."""
    try:
        features = json.loads(metadata[b"huggingface"])["info"]["features"]
        inner = {
            k: f[0] if isinstance(f, list) else f.get("feature", f) for k, f in features.items()
        }
        # Two classes stay 0 and 1, as a pair's label must.
        return {key: f["names"] for key, f in inner.items() if len(f.get("names") or ()) > 2}
    except (LookupError, ValueError, TypeError, AttributeError):
        return {}


def _named(cell: Any, classes: list[str] | None) -> Any:
    if classes and isinstance(cell, list):
        return [_named(item, classes) for item in cell]
    if classes and isinstance(cell, int):
        return classes[cell] if 0 <= cell < len(classes) else None
    return None if cell != cell else cell  # NaN is an empty cell.
