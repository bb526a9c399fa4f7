"""One file being read: its text, its errors, and what the user should hear about it."""

import gzip
import io
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, cast

from tfshorttext.data import limits
from tfshorttext.data.options import DEFAULT_OPTIONS, ReadOptions
from tfshorttext.errors import UserError

# With few candidates, a file of three short lines is still told right.
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
ENCODINGS = (*_UNICODE, "ascii", "gb18030", "big5", "cp1252")
# Any bytes pass for Windows-1252, which is what a GBK file of very few characters is taken for.
_LEAST_CONFIDENCE = 0.001
_GZIP = b"\x1f\x8b"
FRAME = "DataFrame"
HEAD_BYTES = 4 * limits.MEGABYTE
HEAD_LINES = 1_000


class Source:
    """`is_whole` stays true while the rows read hold all that the file does."""

    def __init__(self, path: Path, options: ReadOptions = DEFAULT_OPTIONS, name: str = "") -> None:
        self.path = path
        self.options = options
        self.name = name or str(path)
        self.is_whole = True
        self._counts: Counter[str] = Counter()
        self._first_lines: dict[str, int] = {}
        self._remarks: list[str] = []

    @property
    def suffix(self) -> str:
        return Path(self.path.name.lower().removesuffix(".gz")).suffix

    @property
    def is_folder(self) -> bool:
        return self.name != FRAME and self.path.is_dir()

    def error(self, problem: str, line: int = 0) -> UserError:
        return UserError(f"{self.name}{f', line {line}' if line else ''}: {problem}")

    def note(self, remark: str) -> None:
        if remark not in self._remarks:
            self._remarks.append(remark)

    def note_unused(self, kind: str, unused: list[str], advice: str = "") -> None:
        if unused:
            plural = "s" * (len(unused) > 1)
            self.note(f"Left unused: the {kind}{plural} {listed(unused, 30)}. {advice}".strip())

    def count(self, event: str, line: int) -> None:
        """Tally something that happened to a row. `event` has `{rows}` where the count goes."""
        self._counts[event] += 1
        self._first_lines.setdefault(event, line)

    def skip(self, reason: str, line: int) -> None:
        self.is_whole = False
        self.count(f"Skipped {{rows}}: {reason}", line)

    @property
    def notes(self) -> tuple[str, ...]:
        tallies = (
            f"{event.replace('{rows}', counted(count, 'row'))} "
            f"(first on line {self._first_lines[event]})."
            for event, count in self._counts.items()
        )
        return (*self._remarks, *tallies)

    def size(self, limit: int) -> int:
        """In bytes, unpacked. Counting stops once it is past `limit`."""
        with self.open() as file:
            packed = isinstance(file, gzip.GzipFile)
            return file.seek(limit + 1) if packed else file.seek(0, io.SEEK_END)

    def too_large(self, limit: int, advice: str) -> UserError:
        return self.error(f"it is over the limit of {limit // limits.MEGABYTE:,} MB. {advice}")

    def require_size(self, limit: int, advice: str) -> None:
        if self.size(limit) > limit:
            raise self.too_large(limit, advice)

    def require_few_lines(self) -> None:
        with self.open() as file:
            blocks = iter(lambda: file.read(limits.MEGABYTE), b"")
            if sum(block.count(b"\n") for block in blocks) > limits.ROWS:
                raise self.error(f"it is over the limit of {limits.ROWS:,} lines. Use a sample.")

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The file's bytes, unpacked if it is gzipped."""
        try:
            if self.path.exists() and not self.path.is_file():
                raise self.error("it is not a regular file. Name a file that holds the rows.")
            with self.path.open("rb") as file:
                packed = file.peek(2).startswith(_GZIP)
                yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if packed else file
        except FileNotFoundError:
            raise self.error("no such file. Check the path.") from None
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise self.error("it is a gzip file that is damaged or cut short.") from None
        except OSError as error:
            raise self.error(f"it cannot be read ({error.strerror or error}).") from None

    @cached_property
    def signature(self) -> bytes:
        with self.open() as file:
            return file.read(4)

    @cached_property
    def encoding(self) -> str:
        import chardet

        if self.options.encoding:
            return self.options.encoding
        with self.open() as file:
            found = chardet.detect(
                file.read(HEAD_BYTES),
                max_bytes=HEAD_BYTES,
                include_encodings=ENCODINGS,
                no_match_encoding="utf-8",
                compat_names=False,
            )
        encoding = found["encoding"]
        if encoding == "cp1252" and found["confidence"] < _LEAST_CONFIDENCE:
            raise self.error("its encoding is unclear. Pass --encoding, such as gbk or cp1252.")
        if encoding is None:
            raise self.error(
                "it does not look like text. Unpack it, save it as CSV, Excel or JSON, or pass "
                "--encoding."
            )
        return "utf-8" if encoding == "ascii" else encoding  # Only the head was seen.

    @cached_property
    def head(self) -> list[str]:
        """The first lines, the last perhaps cut short: enough to tell the format."""
        lines: list[str] = []
        room = limits.LINE_CHARACTERS
        with self._open_text("replace") as file:
            while len(lines) < HEAD_LINES and (line := file.readline(room)):
                lines.append(line.removesuffix("\n").lstrip("\ufeff"))
                room -= len(line)
        return lines

    def lines(self, longest: int = limits.LINE_CHARACTERS) -> Iterator[tuple[int, str]]:
        """Numbered lines without their ends."""
        with self._open_text("strict") as file:
            for number, line in enumerate(iter(lambda: file.readline(longest + 1), ""), 1):
                line = line.removesuffix("\n")
                if len(line) > longest:
                    raise self.error(f"it is over the limit of {longest:,} characters.", number)
                # Files joined with `cat` have a byte-order mark at each seam.
                yield number, line.lstrip("\ufeff")

    def text(self, limit: int, advice: str) -> str:
        self.require_size(limit, advice)
        return "\n".join(line for _, line in self.lines(limit))

    @contextmanager
    def _open_text(self, errors: str) -> Iterator[io.TextIOWrapper]:
        try:
            "".encode(self.encoding)
        except LookupError:
            raise UserError(
                f"Unknown --encoding {self.encoding!r}. Try utf-8, gbk, big5 or utf-16-le."
            ) from None
        try:
            with self.open() as raw, io.TextIOWrapper(raw, self.encoding, errors) as file:
                yield file
        except UnicodeError:
            raise self.error(
                f"it is not valid {self.encoding}. Mend it, or name its encoding with --encoding.",
                self._first_undecodable_line() if errors == "strict" else 0,
            ) from None

    def _first_undecodable_line(self) -> int:
        with self._open_text("replace") as file:
            return next((number for number, line in enumerate(file, 1) if "\ufffd" in line), 0)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: list[str], most: int = 5) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(repr(name[:60]) for name in names[:most]) + more
