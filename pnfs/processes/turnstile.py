"""Has a web process compute one page at a time, in the order that they were asked for.

Threads that share the interpreter's lock hand it over at every row that they read. Together they take a
third more processor time, every page ends late, and one that writes holds the database's lock all the while.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from threading import Event, Lock, get_ident
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

HEAD_START = 0.25  # seconds, after which a long request has to share
GLANCE = 0.005  # seconds between looks at whether a request is still computing
BUSY = 0.1  # of a core


class Turnstile:
    """Wraps a WSGI application. A request goes in once the one before it is done, is waiting, or is long."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._queue = Lock()
        self._last: _Request | None = None

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not hasattr(time, "pthread_getcpuclockid"):  # macOS cannot tell what another thread is doing
            return self._application(environ, start_response)
        with self._queue:
            if self._last:
                self._last.wait_while_computing()
            self._last = request = _Request()
        try:
            return self._application(environ, start_response)
        finally:
            request.done.set()


class _Request:
    def __init__(self) -> None:
        self.done = Event()
        self._clock = time.pthread_getcpuclockid(get_ident())
        self._head_start_ends = time.monotonic() + HEAD_START

    def wait_while_computing(self) -> None:
        with suppress(OSError):  # its thread has ended
            while time.monotonic() < self._head_start_ends:
                used = time.clock_gettime(self._clock)
                if self.done.wait(GLANCE) or time.clock_gettime(self._clock) - used < BUSY * GLANCE:
                    return
