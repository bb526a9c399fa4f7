"""The hidden folders in which commands work, and what killed ones leave behind."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tfshorttext.training.locks import locked

log = logging.getLogger("tfshorttext")

# Starts the name of a version that is still being written.
DRAFT_PREFIX = ".export-"


@contextmanager
def workspace(out: Path, fingerprint: str, resume: bool, chief: bool = True) -> Iterator[Path]:
    """A folder that no live run is using. It outlasts a failure if it holds a checkpoint.

    Runs with the same data and settings have the same `fingerprint`, so `resume` finds its own.
    """
    if not chief:
        # The other workers only read the chief's checkpoints, from storage that they all share.
        yield out / f".run-{fingerprint}-{0 if resume else 'none'}"
        return
    with ExitStack() as held:
        with locked(out):
            folder = _claim(out, fingerprint, held)
            clear_leftovers(out)
        try:
            _prepare(folder, resume)
            yield folder
        except BaseException:
            if any(folder.glob("*.npz")):
                log.warning("Training so far is saved. Add --resume to the same command to go on.")
            else:
                shutil.rmtree(folder, ignore_errors=True)
            raise
        shutil.rmtree(folder, ignore_errors=True)


def clear_leftovers(out: Path) -> None:
    """Delete what killed commands left in `out`, but only name a run that can be resumed.

    The caller holds the lock of `out`, as does whoever writes a draft directly in it.
    """
    _clear_drafts(out)
    for folder in sorted(out.glob(".run-*")):
        # A live run holds its folder, and another user's may not be ours to change.
        with suppress(OSError), locked(folder, wait=False):
            _clear_drafts(folder)
            if size := sum(file.stat().st_size for file in folder.glob("*.npz")):
                log.warning(
                    f"An unfinished run left {size / 1e6:,.1f} MB in {folder}. Add --resume to "
                    "its command to go on, or delete that folder."
                )
            else:
                shutil.rmtree(folder)


def _claim(out: Path, fingerprint: str, held: ExitStack) -> Path:
    attempt = 0
    while True:
        folder = out / f".run-{fingerprint}-{attempt}"
        folder.mkdir(exist_ok=True)
        # The run that has this folder is at work, or is just deleting it.
        with suppress(BlockingIOError, FileNotFoundError):
            held.enter_context(locked(folder, wait=False))
            return folder
        attempt += 1


def _clear_drafts(folder: Path) -> None:
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):
        shutil.rmtree(draft, ignore_errors=True)


def _prepare(folder: Path, resume: bool) -> None:
    _clear_drafts(folder)
    checkpoints = list(folder.glob("*.npz"))
    if resume and not checkpoints:
        log.warning("No checkpoint has this data and these settings, so training starts anew.")
    if checkpoints and not resume:
        log.warning("Starting anew. --resume would have gone on from an unfinished run.")
        for checkpoint in checkpoints:
            checkpoint.unlink()
