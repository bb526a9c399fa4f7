"""Tables that a graph fills from a file when it loads, so that they change without training."""

import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterable
from pathlib import Path

import tensorflow as tf


def asset_table(
    owner: tf.Module, name: str, write: Callable[[Path], None], key: int = 0, value: int = 1
) -> tf.lookup.StaticHashTable:
    """From the integers in the column `key` of the file that `write` makes, to strings or ""."""
    # The file must last until the export has copied it.
    path = Path(tempfile.mkdtemp(), name)
    weakref.finalize(owner, shutil.rmtree, path.parent, ignore_errors=True)
    write(path)
    initializer = tf.lookup.TextFileInitializer(str(path), tf.int64, key, tf.string, value)
    return tf.lookup.StaticHashTable(initializer, "")


def read_rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").split("\n")[:-1]]


def write_rows(path: Path, rows: Iterable[Iterable[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines("\t".join(map(str, row)) + "\n" for row in rows)
