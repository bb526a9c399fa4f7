"""Progress bars that follow the package's log level."""

import logging
import sys

from tqdm import tqdm


def progress_bar(title: str, total: int, unit: str, done: int = 0) -> tqdm:
    """A bar with the time left. In a log file it is written twice a minute, not redrawn."""
    interval = 0.2 if sys.stderr.isatty() else 30
    return tqdm(
        desc=title,
        total=total,
        initial=done,
        unit=unit,
        leave=False,
        smoothing=0.02,
        mininterval=interval,
        maxinterval=2 * interval,
        delay=interval,
        disable=not logging.getLogger("tfshorttext").isEnabledFor(logging.INFO),
    )
