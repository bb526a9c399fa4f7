"""One file being read: its text, its errors, and what the user should hear about it."""

import io
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from tfshorttext.data import limits
from tfshorttext.data.options import DEFAULT_OPTIONS, ReadOptions
from tfshorttext.errors import UserError

# With few candidates, a file of three short lines is still told right.
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
ENCODINGS = (*_UNICODE, "ascii", "gb18030", "big5", "cp1252")
# Any bytes pass for Windows-1252, which is what a GBK file of very few characters is taken for.
_LEAST_CONFIDENCE = 0.001
HEAD_BYTES = 4 * limits.MEGABYTE
HEAD_LINES = 1_000


class Source:
    def __init__(self, path: Path, options: ReadOptions = DEFAULT_OPTIONS, name: str = "") -> None:
        self.path = path
        self.options = options
        self.name = name or str(path)
        self._counts: Counter[str] = Counter()
        self._first_lines: dict[str, int] = {}
        self._remarks: list[str] = []

    def error(self, problem: str, line: int = 0) -> UserError:
        return UserError(f"{self.name}{f', line {line}' if line else ''}: {problem}")

    def note(self, remark: str) -> None:
        self._remarks.append(remark)

    def count(self, event: str, line: int) -> None:
        """Tally something that happened to a row. `event` has `{rows}` where the count goes."""
        self._counts[event] += 1
        self._first_lines.setdefault(event, line)

    def skip(self, reason: str, line: int) -> None:
        self.count(f"Skipped {{rows}}: {reason}", line)

    @property
    def notes(self) -> tuple[str, ...]:
        tallies = (
            f"{event.replace('{rows}', counted(count, 'row'))} "
            f"(first on line {self._first_lines[event]})."
            for event, count in self._counts.items()
        )
        return (*self._remarks, *tallies)

    def require_size(self, limit: int, advice: str) -> None:
        with self.open() as file:
            size = file.seek(0, io.SEEK_END)
        if size > limit:
            raise self.error(f"it is over the limit of {limit // limits.MEGABYTE:,} MB. {advice}")

    def require_few_lines(self) -> None:
        with self.open() as file:
            blocks = iter(lambda: file.read(limits.MEGABYTE), b"")
            if sum(block.count(b"\n") for block in blocks) > limits.ROWS:
                raise self.error(f"it is over the limit of {limits.ROWS:,} lines. Use a sample.")

    def open(self) -> io.BufferedReader:
        try:
            if self.path.exists() and not self.path.is_file():
                raise self.error("it is not a regular file. Name a file that holds the rows.")
            return self.path.open("rb")
        except FileNotFoundError:
            raise self.error("no such file. Check the path.") from None
        except OSError as error:
            raise self.error(f"it cannot be opened ({error.strerror}).") from None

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
            with io.TextIOWrapper(self.open(), self.encoding, errors) as file:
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
