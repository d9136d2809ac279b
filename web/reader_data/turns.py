"""Keeps imports and downloads from taking the memory, threads and processor time that pages need."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from filelock import AcquireReturnProxy, FileLock, Timeout

AT_ONCE = 2  # in one process, and for different readers
MOST_PRESENT, MOST_OF_ONE_READER = 8, 3  # with those that wait, each of which holds a web thread
LONGEST_WAIT = 20  # seconds
STINT = 0.03  # seconds of work between rests
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, LARGE_BLOCK = -1, -3, 1024 * 1024

_changed = threading.Condition()
_present: list[int] = []
_working: set[int] = set()

Rest = Callable[[], None]


@contextmanager
def turn_of(reader_id: int) -> Iterator[Rest]:
    """Waits for a turn, or raises ValidationError. Call what it gives often, and outside transactions."""
    busy = ValidationError(_("The site is busy with other imports and downloads. Try again in a minute."))
    deadline = time.monotonic() + LONGEST_WAIT
    with _changed:
        if len(_present) >= MOST_PRESENT or _present.count(reader_id) >= MOST_OF_ONE_READER:
            raise busy
        _present.append(reader_id)
        if not _changed.wait_for(lambda: len(_working) < AT_ONCE and reader_id not in _working, LONGEST_WAIT):
            _present.remove(reader_id)
            raise busy
        _working.add(reader_id)
    try:
        _give_large_blocks_back()
        with _in_no_other_process(reader_id, deadline, busy):
            yield _rests()
    finally:
        with _changed:
            _present.remove(reader_id)
            _working.remove(reader_id)
            _changed.notify_all()


def _in_no_other_process(reader_id: int, deadline: float, busy: ValidationError) -> AcquireReturnProxy:
    lock = FileLock(settings.PNFS_DATA_DIR / "turns" / f"{reader_id}.lock")
    try:
        return lock.acquire(timeout=max(0, deadline - time.monotonic()))
    except Timeout:
        raise busy from None


@cache
def _give_large_blocks_back() -> None:
    """Left to itself, glibc keeps up to 64 MB of freed blocks for each of the web threads."""
    with suppress(AttributeError):  # other C libraries have no such setting
        for option in (M_TRIM_THRESHOLD, M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(option, LARGE_BLOCK)


def _rests() -> Rest:
    """Beside a restless thread, a page waits for the interpreter's lock after each row it reads."""
    since = time.thread_time()

    def rest() -> None:
        nonlocal since
        if (worked := time.thread_time() - since) > STINT:
            time.sleep(worked * (1.5 * len(_working) - 1))  # together, they work two thirds of the time
            since = time.thread_time()

    return rest
