"""Read word vectors that word2vec, GloVe or fastText wrote."""

import bz2
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, cast

import numpy as np

from tfshorttext.data.formats.source import Source
from tfshorttext.errors import UserError

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

# The word count and the size. GloVe files have no such line.
_HEADER = re.compile(r"([0-9]{1,12}) ([0-9]{1,6})")


class _VectorFile(Source):
    """Chinese vectors are commonly published as .bz2, and --encoding is for data files alone."""

    def error(self, problem: str, line: int = 0) -> UserError:
        if "--encoding" in problem:
            problem = f"{problem.partition('. ')[0]}. Save the vectors as UTF-8 text."
        return super().error(problem, line)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with super().open() as file:
            yield cast(IO[bytes], bz2.BZ2File(file)) if self.suffix == ".bz2" else file


def read_vectors(name: str) -> "KeyedVectors":
    """A text file, perhaps packed, or word2vec's binary format if the name has `.bin`."""
    path = Path(name).expanduser().absolute()
    if not path.is_file():
        raise UserError(f"There is no word vector file {name}.")
    source = _VectorFile(path, name=name)
    vectors = _read_binary(source) if ".bin" in path.suffixes else _read_text(source)
    if not np.isfinite(vectors.vectors).all():
        raise source.error("some of its numbers are NaN or infinite.")
    return vectors


def _read_binary(source: Source) -> "KeyedVectors":
    from gensim.models import KeyedVectors

    try:
        return KeyedVectors.load_word2vec_format(str(source.path), binary=True)
    except (ValueError, EOFError, OSError, MemoryError) as error:
        raise source.error(
            "it is not in word2vec's binary format with UTF-8 words. Give the same vectors as "
            f"text, such as fastText's .vec file ({error})."
        ) from error


def _read_text(source: Source) -> "KeyedVectors":
    from gensim.models import KeyedVectors

    places: dict[str, int] = {}
    numbers, promised, size, rows = bytearray(), 0, 0, 0
    for line_number, line in source.lines():
        # Only ASCII spaces separate: a no-break or ideographic space may be a word.
        if not (line := line.replace("\t", " ").rstrip(" ")):
            continue
        if not size and (header := _HEADER.fullmatch(line)):
            promised, size = map(int, header.groups())
            continue
        size, rows = size or line.count(" "), rows + 1
        # Split from the right, since some of GloVe's words hold spaces.
        word, *values = line.rsplit(" ", size)
        if (vector := _vector(values)) is None or len(vector) != size:
            wanted = f"a word and then {size or 'its'} numbers"
            raise source.error(f"word2vec, GloVe and fastText text has {wanted}.", line_number)
        if word not in places:
            places[word] = len(places)
            numbers += vector.tobytes()
    if not rows or rows < promised:
        raise source.error(f"it has {rows:,} vectors, and seems to be cut short.")
    vectors = KeyedVectors(size)
    vectors.key_to_index, vectors.index_to_key = places, list(places)
    vectors.vectors = np.frombuffer(numbers, np.float32).reshape(-1, size)
    return vectors


def _vector(values: list[str]) -> np.ndarray | None:
    try:
        return np.array(values, np.float32) if values else None
    except ValueError:
        return None
