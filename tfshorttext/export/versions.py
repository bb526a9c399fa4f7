"""Numbered version folders, which appear whole or not at all."""

import errno
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tfshorttext.errors import UserError
from tfshorttext.training.workspace import DRAFT_PREFIX

StrPath = str | os.PathLike[str]


def list_versions(folder: Path) -> list[Path]:
    """The version folders, oldest first."""
    found = [p for p in folder.glob("*") if p.name.isascii() and p.name.isdigit()]
    return sorted(found, key=lambda path: int(path.name))


def find_version(path: StrPath) -> Path:
    """The version that `path` is, or the newest one in it."""
    folder = Path(path).expanduser()
    if not folder.is_dir():
        raise UserError(f"There is no model folder {folder}.")
    if (folder / "saved_model.pb").exists() or (folder / "assets.extra").exists():
        return folder
    if versions := list_versions(folder):
        return versions[-1]
    raise UserError(f"{folder} holds no model. Give the folder that `train --out` wrote.")


def require_output_folder(folder: Path) -> None:
    """Create the folder that versions go into, and prove that it can be written."""
    if (folder / "saved_model.pb").exists():
        raise UserError(f"{folder} is one version of a model. Give its parent, {folder.parent}.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise UserError(f"Cannot write to {folder}: {error.strerror}.") from error


@contextmanager
def staging(parent: Path) -> Iterator[Path]:
    """A new folder that TF Serving ignores. It is removed unless it has been published.

    The caller holds the lock of `parent`, or the folder could be taken for a leftover.
    """
    folder = parent / f"{DRAFT_PREFIX}{uuid.uuid4().hex}"
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def publish(staged: Path, folder: Path) -> Path:
    """Rename a staged folder to the next version. An existing version is never replaced."""
    for path in [*staged.rglob("*"), staged]:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    while True:
        number = max((int(version.name) for version in list_versions(folder)), default=0) + 1
        try:
            return staged.rename(folder / str(number))
        except OSError as error:
            # Otherwise another run took this number first.
            if error.errno not in (errno.ENOTEMPTY, errno.EEXIST):
                raise


@contextmanager
def plain_path(folder: Path) -> Iterator[str]:
    """Another name for a folder. TensorFlow reads a path as a UTF-8 pattern, which breaks on
    brackets and in other locales."""
    with tempfile.TemporaryDirectory() as temporary:
        link = Path(temporary, "model")
        link.symlink_to(folder.resolve(), target_is_directory=True)
        yield str(link)
