"""The runner for a site without Celery: one process at a time works through the steps."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from django.conf import settings
from django.db import close_old_connections
from filelock import FileLock

from pipeline.housekeeping import tidy_up
from pipeline.jobs import release_all_claims
from pipeline.watchdog import watchdog
from pipeline.work import work

logger = logging.getLogger(__name__)

# In seconds. Between shifts, a waiting `pnfs refresh` gets the pipeline.
SHIFT, BREAK = 120, 1
LONGEST_BREAK = 120  # errors in a row double it, as each try may fetch from publishers again
TIDY_EVERY = 3600


@contextmanager
def sole_runner() -> Iterator[None]:
    """The lock dies with its process, so whoever gets it knows that any claim is a dead runner's."""
    with FileLock(settings.PNFS_DATA_DIR / "pipeline.lock"):
        release_all_claims()
        yield


def run_forever() -> NoReturn:
    next_tidy, pause = 0.0, BREAK
    while True:
        close_old_connections()
        try:
            with sole_runner(), watchdog() as wind_up:
                work(SHIFT, progress=wind_up)
            if time.monotonic() >= next_tidy:
                next_tidy = time.monotonic() + TIDY_EVERY
                tidy_up()
            pause = BREAK
        except Exception:
            logger.exception("The pipeline hit an error, and will go on shortly")
            pause = min(2 * pause, LONGEST_BREAK)
        time.sleep(pause)
