"""Folders and archives: which of their files hold examples, and folders that name the classes."""

import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tfshorttext.data import limits, names
from tfshorttext.data.formats.exports import DIALOGFLOW_FILE
from tfshorttext.data.formats.rasa_markdown import HEADING
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Row, Table
from tfshorttext.data.formats.tagged import FOLDER_FILES

_ABOUT = re.compile(r"[.~]|__MACOSX|(readme|licen[cs]e)(\.|$)|thumbs\.db|desktop\.ini", re.I)
_YAML_NLU = re.compile(r"""["']?nlu["']?\s*:""")


@contextmanager
def members(source: Source, is_one_table: Callable[[Source], bool]) -> Iterator[list[Source]]:
    """The files to read for a source. Most sources are their own only member."""
    if _is_zipped_agent(source):
        with tempfile.TemporaryDirectory() as folder:
            _unzip(source, folder)
            yield _files(Source(Path(folder), source.options, source.name))
    elif source.is_folder and not is_one_table(source):
        yield _files(source)
    else:
        yield [source]


def class_files(source: Source, is_plain: Callable[[Source], bool]) -> dict[Source, str]:
    """Each text file with its class, if the names of subfolders or of files give the classes."""
    if any((source.path / name).exists() for name in FOLDER_FILES[:2]):
        return {}
    files = _walk(source)
    nested = [file for file in files if file.path.parent != source.path]
    if not all(file.suffix in ("", ".txt") for file in nested or files):
        return {}
    # One class may be called "test", but hardly beside another called "train".
    _require_one_part(source, [file for file in files if _part(source, file)])
    if not nested:
        plain = len(files) > 1 and all(map(is_plain, files))
        return {f: f.path.name.removesuffix(".gz").removesuffix(".txt") for f in files if plain}
    source.note_unused("file", [f.path.name for f in files if f.path.parent == source.path])
    return {file: "/".join(file.path.relative_to(source.path).parts[:-1]) for file in nested}


def read_classes(source: Source, files: dict[Source, str]) -> Table:
    """A file is one text, as in Keras and scikit-learn, unless it is its class's only file."""
    if sum(file.size(limits.FILE_BYTES) for file in files) > limits.FILE_BYTES:
        raise source.too_large(limits.FILE_BYTES, "Use a sample of its files.")
    by_line = source.options.input_format == "lines" or len(set(files.values())) == len(files)

    def rows() -> Iterator[Row]:
        for number, (file, label) in enumerate(files.items(), 1):
            lines = [(n, line) for n, line in file.lines() if line.strip()]
            if by_line:
                yield from ((n, [line, label]) for n, line in lines)
                continue
            if len(lines) > 1:
                event = "Joined a file's lines in {rows}; --input-format lines keeps them apart"
                source.count(event, number)
            yield number, ["\n".join(line for _, line in lines), label]

    layout = "a line" if by_line else "a file"
    return Table(
        f"a folder of classes, with one text {layout}", ["text", "label"], rows(), fixed=True
    )


def _files(source: Source) -> list[Source]:
    root = source.path
    # A Rasa project keeps its tests, which must not be trained on, beside its data.
    if (root / "data").is_dir() and (root / "config.yml").is_file():
        source = Source(root / "data", source.options)
    files = _walk(source)
    if agent := list(filter(_is_dialogflow, files)):
        return agent
    wanted = list(filter(_is_rasa, files)) or [f for f in files if f.path.parent == source.path]
    _require_one_part(source, wanted or files)
    if not wanted:
        raise source.error(
            "a folder must hold seq.in, data files, or a folder of text files for each class."
        )
    kept = set(wanted)
    unused = [str(file.path.relative_to(source.path)) for file in files if file not in kept]
    wanted[0].note_unused("file", unused)
    return wanted


def _walk(source: Source) -> list[Source]:
    paths = (path.relative_to(source.path) for path in sorted(source.path.rglob("*")))
    return [
        Source(source.path / path, source.options, str(source.name / path))
        for path in paths
        if not any(map(_ABOUT.match, path.parts)) and (source.path / path).is_file()
    ]


def _part(folder: Source, file: Source) -> str | None:
    words = re.split(r"[\W_\d]+", file.path.relative_to(folder.path).parts[0].lower())
    return next(filter(None, map(names.PARTS.get, words)), None)


def _require_one_part(source: Source, files: list[Source]) -> None:
    """Reading a whole data set as one would train on its test part."""
    found = {_part(source, f) or "train": f.path.relative_to(source.path).parts[0] for f in files}
    if len(found) > 1:
        listing = " and ".join(map(repr, found.values()))
        raise source.error(f"it holds parts of a data set, {listing}. Name the ones to read.")


def _is_rasa(file: Source) -> bool:
    if file.suffix == ".json":
        return any('"rasa_nlu_data"' in line for line in file.head[:5])
    start = {".yml": _YAML_NLU, ".yaml": _YAML_NLU, ".md": HEADING}.get(file.suffix)
    return start is not None and any(start.match(line) for _, line in file.lines())


def _is_dialogflow(file: Source) -> bool:
    path = file.path
    return bool(DIALOGFLOW_FILE.fullmatch(path.name)) or path.parent.name == "trainingPhrases"


def _is_zipped_agent(source: Source) -> bool:
    if source.suffix != ".zip" or not source.path.is_file():
        return False
    try:
        with zipfile.ZipFile(source.path) as archive:
            if any(Path(name).name == "agent.json" for name in archive.namelist()):
                return True
    except (zipfile.BadZipFile, OSError):
        raise source.error("it is not a readable zip archive. Export it again.") from None
    raise source.error("it is a zip archive, and not a Dialogflow agent. Unpack it first.")


def _unzip(source: Source, folder: str) -> None:
    try:
        with zipfile.ZipFile(source.path) as archive:
            wanted = [item for item in archive.infolist() if item.filename.endswith(".json")]
            if sum(item.file_size for item in wanted) > limits.JSON_BYTES:
                raise source.too_large(limits.JSON_BYTES, "Unpack it first.")
            archive.extractall(folder, wanted)
    except (zipfile.BadZipFile, zlib.error, OSError, RuntimeError) as error:
        raise source.error(f"it cannot be unpacked ({error}).") from None
