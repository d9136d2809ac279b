"""Child processes: further web processes, and the pipeline, which an article may crash."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess

import django
from django.db import connections
from django.utils.module_loading import import_string

from pnfs.processes.priority import OF_A_CHILD, yield_to_readers


@contextmanager
def child_running(function: str, *arguments: object, in_background: bool = True) -> Iterator[BaseProcess]:
    """Runs `function` in a child until the block ends. It is a dotted path, imported once Django is up."""
    # Forking spares a second start-up, but is safe only on Linux, and with no other thread or open database.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    connections.close_all()
    context = multiprocessing.get_context("fork") if can_fork else multiprocessing.get_context("spawn")
    child = context.Process(target=_run, args=(function, in_background, *arguments))
    child.start()
    try:
        yield child
    finally:
        child.kill()  # safe at any moment: each step commits whole, and the next runner takes over
        child.join()


def _run(function: str, in_background: bool, *arguments: object) -> None:
    if in_background:
        yield_to_readers(OF_A_CHILD)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent decides
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()
    import_string(function)(*arguments)
    connections.close_all()
    sys.stdout.flush()
    os._exit(0)  # freeing the models object by object would take most of a second


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
