"""Has a web process on SQLite compute one page at a time, in the order that they were asked for.

Threads hand over the interpreter's lock at every row that they read from SQLite. Together they take far more
processor time, every page ends late, and one that writes holds the database's lock all the while.
"""

import math
import time
from collections.abc import Iterable
from threading import Condition, Lock, get_ident
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

HEAD_START = 0.3  # seconds, after which a request has to share
GLANCE = 0.01  # seconds between looks at a request
LEAST_WORK = 0.001  # seconds of processor time in a glance. With less, it is waiting for something
IS_SUPPORTED = hasattr(time, "pthread_getcpuclockid")  # macOS cannot tell what another thread is doing


class _Request:
    """Watches the processor time of the thread that makes it."""

    def __init__(self) -> None:
        self._clock, self._seen = time.pthread_getcpuclockid(get_ident()), -math.inf
        self._head_start_ends = time.monotonic() + HEAD_START

    def goes_first(self) -> bool:
        """Whether it is still within its head start, and has been computing since this was last asked."""
        before, self._seen = self._seen, time.clock_gettime(self._clock)
        return self._seen - before > LEAST_WORK and time.monotonic() < self._head_start_ends


class Turnstile:
    """Wraps a WSGI application. A request goes in once all those inside are waiting or taking long."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._inside: set[_Request] = set()
        self._first_in_line, self._changed = Lock(), Condition()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self._first_in_line, self._changed:
            while computing := {each for each in self._inside if each.goes_first()}:
                self._changed.wait_for(lambda: self._inside.isdisjoint(computing), GLANCE)
            self._inside.add(request := _Request())
        try:
            return self._application(environ, start_response)
        finally:
            with self._changed:
                self._inside.remove(request)
                self._changed.notify()
