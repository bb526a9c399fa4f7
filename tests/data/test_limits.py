"""Input past a stated limit is refused, in a process whose memory is capped."""

import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from tfshorttext.data import limits

pytest.importorskip("resource")

READ_UNDER_A_CAP = """
import resource, sys
from tfshorttext.data.read.labelled import read_examples
from tfshorttext.errors import UserError
resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))
try:
    read_examples(sys.argv[1])
except UserError as error:
    print(error)
"""


def sparse(path, size):
    with path.open("wb") as file:
        file.write(b'[{"text": "a", "label": "b"},\n' * 200_000)
        file.truncate(size + 1)


def workbook(path, change):
    book, plain = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["text", "label"])
    book.active.append(["a", "b"])
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(path, "w", 8, compresslevel=1) as new:
        for name in old.namelist():
            with new.open(name, "w") as member:
                member.writelines(change(old.read(name)) if "sheet1" in name else [old.read(name)])


def inflated(xml):
    return [xml, *[b" " * limits.MEGABYTE] * (limits.WORKBOOK_BYTES // limits.MEGABYTE)]


def aliases():
    levels = (f"a{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 9)}]" for i in range(12))
    return "\n".join(("a0: &a0 [x]", *levels, "nlu: *a12"))


CASES = {
    "size.csv": (lambda path: sparse(path, limits.FILE_BYTES), "1,024 MB"),
    "size.json": (lambda path: sparse(path, limits.JSON_BYTES), "256 MB"),
    "size.yml": (lambda path: sparse(path, limits.YAML_BYTES), "16 MB"),
    "rows.csv": (lambda path: path.write_text("a,b\n" * (limits.ROWS + 1)), "5,000,000 lines"),
    "line.csv": (lambda path: path.write_text("text,label\n" + "a" * 5_000_000), "characters"),
    "columns.csv": (lambda path: path.write_text("text,label" + ",x" * 99_999), "1,000 columns"),
    "keys.jsonl": (
        lambda path: path.write_text("".join(f'{{"k{i}": 1}}\n' for i in range(99_999))),
        "1,000 columns",
    ),
    "labels.csv": (
        lambda path: path.write_text("text,label\n" + "".join(f"a,{i}\n" for i in range(10_001))),
        "10,000 different labels",
    ),
    "deep.json": (lambda path: path.write_text("[" * 51 + "]" * 51), "50 levels"),
    "deeper.json": (lambda path: path.write_text("[" * 1_000_000), "50 levels"),
    "deep.yml": (lambda path: path.write_text("nlu: " + "[" * 51 + "]" * 51), "50 levels"),
    "deeper.yml": (lambda path: path.write_text("nlu: " + "[" * 1_000_000), "nest"),
    "aliases.yml": (lambda path: path.write_text(aliases()), "aliases expanded"),
    "inflated.xlsx": (lambda path: workbook(path, inflated), "unzipped"),
    "tall.xlsx": (
        lambda path: workbook(path, lambda xml: [xml.replace(b'r="2"', b'r="2000000000"')]),
        "1,048,576 rows",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_refused_under_a_memory_cap(tmp_path, monkeypatch, name):
    write, message = CASES[name]
    write(tmp_path / name)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # Each thread's buffer counts toward the cap.
    command = [sys.executable, "-c", READ_UNDER_A_CAP, str(tmp_path / name)]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert message in result.stdout.removeprefix(str(tmp_path))
