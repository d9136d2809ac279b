"""Lets pages go before background work when the processors are busy."""

import os
from contextlib import suppress

# Niceness. A Celery worker gets a tenth of a contested core. The commands' children get a quarter, as they
# may hold SQLite's write lock, and pages would then wait all the longer for it.
OF_A_WORKER, OF_A_CHILD = 10, 5


def yield_to_readers(niceness: int) -> None:
    """Call it first in a process: on Linux, only the threads that start later inherit it."""
    with suppress(AttributeError, OSError):  # Windows has no such call, and a sandbox may forbid it
        os.nice(max(0, niceness - os.nice(0)))
