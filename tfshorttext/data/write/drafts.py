"""A file that appears whole or not at all, and leaves nothing behind if its writer is killed."""

import logging
import os
import re
import shutil
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

log = logging.getLogger("tfshorttext")

_PART = re.compile(r"\.[0-9a-f]{32}\.part")
_STALE_SECONDS = 3600


@contextmanager
def drafting(target: Path) -> Iterator[BinaryIO]:
    """A file with no name, which the system removes however this process ends."""
    target.parent.mkdir(parents=True, exist_ok=True)
    _clear_stale_parts(target.parent)
    with tempfile.TemporaryFile(dir=target.parent) as draft:
        yield draft


def publish(draft: BinaryIO, target: Path) -> None:
    """Only a named file can replace another in one step, so the draft is copied to one."""
    part = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with part.open("wb") as file:
            if target.exists():
                shutil.copymode(target, part)
            draft.seek(0)
            shutil.copyfileobj(draft, file)
            file.flush()
            os.fsync(file.fileno())
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)


def _clear_stale_parts(folder: Path) -> None:
    for part in (path for path in folder.glob(".*.part") if _PART.fullmatch(path.name)):
        with suppress(OSError):
            if time.time() - part.stat().st_mtime > _STALE_SECONDS:
                part.unlink()
                log.info("Removed %s, which a stopped command left behind.", part)
            else:
                log.warning("%s is an unfinished output. Delete it if no command is running.", part)
