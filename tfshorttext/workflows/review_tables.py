"""Labelled rows in, and tables out for a person to correct, which `train` then reads."""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tfshorttext.data.examples import Examples, TaskName
from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read.inputs import InputChunk
from tfshorttext.data.read.labelled import read_examples
from tfshorttext.data.write.outputs import open_writer
from tfshorttext.errors import UserError
from tfshorttext.export.versions import StrPath
from tfshorttext.serving.rows import Row

log = logging.getLogger("tfshorttext")


def read_labelled(
    data: Any, options: ReadOptions, task: TaskName | None = None, known: Collection[str] = ()
) -> Examples:
    """Read a file, a DataFrame or a list of them, and say how. `Examples` stay as they are."""
    if isinstance(data, Examples):
        return data
    examples = read_examples(data, options, task, known)
    for note in examples.notes:
        log.info(note)
    return examples


@contextmanager
def table_writer(path: StrPath | None, *sources: Any) -> Iterator[Callable[[list[Row]], None]]:
    """Gives a function of the rows. A wrong path, or one of the `sources`, is refused on entry."""
    if path is None:
        yield lambda rows: None
        return
    if any(is_same_file(source, path) for source in sources):
        raise UserError(f"{path} is one of the files being read. Give the output another name.")
    with open_writer(path) as writer:

        def write(rows: list[Row]) -> None:
            chunk = InputChunk({}, list(rows[0] if rows else ()), [[*row.values()] for row in rows])
            writer.write(chunk, [{}] * len(rows))

        yield write


def is_same_file(data: Any, output: StrPath) -> bool:
    sources = data if isinstance(data, list | tuple) else [data]
    paths = [Path(source).expanduser() for source in sources if isinstance(source, str | Path)]
    target = Path(output).expanduser()
    return target.exists() and any(path.exists() and target.samefile(path) for path in paths)
