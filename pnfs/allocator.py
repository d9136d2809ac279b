"""Keeps the C library's allocator from holding memory that the site has finished with."""

import ctypes
import os
import sys

M_ARENA_MAX = -8


def share_one_heap() -> None:
    """By default glibc gives each thread a heap, which stays as large as the thread's heaviest task made it.

    That spares threads a lock, but Python's take turns anyway. Call this before any thread starts.
    """
    if sys.platform == "linux" and "MALLOC_ARENA_MAX" not in os.environ:
        library = ctypes.CDLL(None)
        if hasattr(library, "mallopt"):
            library.mallopt(M_ARENA_MAX, 1)
