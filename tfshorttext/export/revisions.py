"""A new version that is an old one with some files changed."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tfshorttext.errors import UserError
from tfshorttext.export.card import write_records
from tfshorttext.export.manifest import Manifest, damaged, live_version, read_manifest
from tfshorttext.export.session import LocalRunner
from tfshorttext.export.versions import (
    StrPath,
    find_version,
    publish,
    require_output_folder,
    staging,
)
from tfshorttext.training.locks import locked
from tfshorttext.training.workspace import clear_leftovers

log = logging.getLogger("tfshorttext")


@dataclass
class Revision:
    source: Path
    # The version that it follows: `source`, unless the user named an older one.
    live: Path
    # A copy of `source` to change. Afterwards, the new version.
    folder: Path
    manifest: Manifest


@contextmanager
def revise(model: StrPath) -> Iterator[Revision]:
    """Check the changed copy and publish it as the next version, unless the block fails."""
    version = find_version(model).resolve()
    if not version.name.isdigit():
        raise UserError(f"{version} is not a numbered version. Move it to NAME/1, and give NAME.")
    parent = version.parent
    require_output_folder(parent)
    try:
        # A version that appeared between the copy and its publication would be overtaken by it.
        with locked(parent):
            clear_leftovers(parent)
            source = find_version(model).resolve()
            manifest = read_manifest(source)
            with staging(parent) as draft:
                _copy(source, draft)
                revision = Revision(source, live_version(parent) or source, draft, manifest)
                yield revision
                write_records(draft, parent.name, revision.manifest)
                _require_working(revision)
                revision.folder = publish(draft, parent)
    except OSError as error:
        cause = error.strerror or error
        raise UserError(f"Cannot write a new version in {parent}: {cause}.") from error
    if revision.live != source:
        log.warning(
            f"Version {revision.folder.name} has the weights of version {source.name}, and is "
            f"served in place of version {revision.live.name}."
        )


def _copy(source: Path, draft: Path) -> None:
    """`copytree` would keep read-only modes, and bury a full disk in a list of errors."""
    for path in sorted(source.rglob("*")):
        if path.is_dir():
            (draft / path.relative_to(source)).mkdir()
        else:
            shutil.copyfile(path, draft / path.relative_to(source))


def _require_working(revision: Revision) -> None:
    """The draft is about to be deleted, so a fault is reported of the version that it copies."""
    try:
        runner = LocalRunner(revision.folder)
    except UserError as error:
        raise damaged(revision.source, "its graph or weights cannot be loaded") from error
    from tfshorttext.export.verify import copy_faults

    if faults := dict.fromkeys(copy_faults(revision.folder, runner)):
        raise damaged(revision.source, "; ".join(faults))
