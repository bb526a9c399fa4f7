"""One command at a time in a folder. A lock ends with its process, even a killed one."""

import fcntl
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

log = logging.getLogger("tfshorttext")


@contextmanager
def locked(folder: Path, wait: bool = True) -> Iterator[None]:
    """Hold `folder` for the block. Without `wait`, a held folder raises `BlockingIOError`."""
    # A file, because NFS shares a file's lock between machines, and not a folder's.
    path = folder / ".lock"
    while True:
        with path.open("a") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if not wait:
                    raise
                log.info(f"Waiting for another command to finish writing to {folder}.")
                fcntl.flock(file, fcntl.LOCK_EX)
            # Each holder deletes the file as it leaves, and a lock on a deleted one holds nothing.
            if _is_at(file.fileno(), path):
                try:
                    yield
                finally:
                    if _is_at(file.fileno(), path):
                        path.unlink()
                return


def _is_at(descriptor: int, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(descriptor), path.stat())
    except FileNotFoundError:
        return False
