"""A new version that is an old one with some files changed."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tfshorttext.errors import UserError
from tfshorttext.export.card import write_records
from tfshorttext.export.manifest import Manifest, read_manifest
from tfshorttext.export.versions import (
    StrPath,
    find_version,
    publish,
    require_output_folder,
    staging,
)


@dataclass
class Revision:
    source: Path
    # A copy of `source` to change. Afterwards, the new version.
    folder: Path
    manifest: Manifest


@contextmanager
def revise(model: StrPath) -> Iterator[Revision]:
    """Publish the changed copy as the next version, unless the block fails."""
    version = find_version(model).resolve()
    if not version.name.isdigit():
        raise UserError(f"{version} is not a numbered version. Move it to NAME/1, and give NAME.")
    parent = version.parent
    require_output_folder(parent)
    try:
        # Two revisions at once would each start from the same version, and one would be lost.
        with _locked(parent), staging(parent) as staged:
            source = find_version(model).resolve()
            shutil.copytree(source, staged, copy_function=shutil.copyfile, dirs_exist_ok=True)
            revision = Revision(source, staged, read_manifest(source))
            yield revision
            write_records(staged, parent.name, revision.manifest)
            revision.folder = publish(staged, parent)
    except OSError as error:
        raise UserError(f"Cannot write a new version in {parent}: {error}") from error


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
