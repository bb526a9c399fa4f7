"""The hidden folder in which a run keeps its checkpoints until its export is done."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

log = logging.getLogger("tfshorttext")


@contextmanager
def workspace(out: Path, fingerprint: str, resume: bool, chief: bool = True) -> Iterator[Path]:
    """A folder that no live run is using. It outlasts a failure if it holds a checkpoint.

    Runs with the same data and settings have the same `fingerprint`, so `resume` finds its own.
    """
    if not chief:
        # The other workers only read the chief's checkpoints, from storage that they all share.
        yield out / f".run-{fingerprint}-{0 if resume else 'none'}"
        return
    for attempt in count():
        folder = out / f".run-{fingerprint}-{attempt}"
        lock = FileLock(folder / "lock")
        with suppress(Timeout):
            lock.acquire(blocking=False)
            break
    try:
        _prepare(folder, resume)
        yield folder
    except BaseException:
        if any(folder.glob("*.npz")):
            log.warning("Training so far is saved. Add --resume to the same command to go on.")
        else:
            shutil.rmtree(folder, ignore_errors=True)
        raise
    else:
        shutil.rmtree(folder, ignore_errors=True)
    finally:
        lock.release()


def _prepare(folder: Path, resume: bool) -> None:
    for half_written in folder.glob(".export-*"):
        shutil.rmtree(half_written)
    checkpoints = list(folder.glob("*.npz"))
    if resume and not checkpoints:
        log.warning("No checkpoint has this data and these settings, so training starts anew.")
    if checkpoints and not resume:
        log.warning("Starting anew. --resume would have gone on from an unfinished run.")
        for checkpoint in checkpoints:
            checkpoint.unlink()
