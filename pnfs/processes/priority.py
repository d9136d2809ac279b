"""Lets pages go before background work when the processors are busy."""

import os

NICENESS = 10  # a tenth of a contested core. With less, a step that holds a lock would hold it for too long


def yield_to_readers() -> None:
    """Call it first in a process: on Linux, only the threads that start later inherit it."""
    os.nice(max(0, NICENESS - os.nice(0)))
