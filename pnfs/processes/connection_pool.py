"""Lends database connections to requests, the most recently used first.

Django keeps a connection for each thread, and Waitress uses its fifty threads in turn. So a quiet site would
connect for nearly every page, and a busy one would hold fifty connections. Django's pool needs psycopg 3.
"""

from collections.abc import Iterable
from contextlib import suppress
from queue import Empty, Full, LifoQueue
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper


class ConnectionPool:
    """Wraps a WSGI application. A request never waits: it connects if no connection is idle."""

    def __init__(self, application: WSGIApplication, most_idle: int) -> None:
        self._application = application
        self._idle: LifoQueue[BaseDatabaseWrapper] = LifoQueue(most_idle)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        connections[DEFAULT_DB_ALIAS] = database = self._take()
        try:
            return self._application(environ, start_response)
        finally:
            del connections[DEFAULT_DB_ALIAS]
            self._put_back(database)

    def _take(self) -> BaseDatabaseWrapper:
        with suppress(Empty):
            return self._idle.get_nowait()
        database = connections.create_connection(DEFAULT_DB_ALIAS)
        database.inc_thread_sharing()
        return database

    def _put_back(self, database: BaseDatabaseWrapper) -> None:
        database.close_if_unusable_or_obsolete()
        try:
            if database.connection:
                self._idle.put_nowait(database)
        except Full:
            database.close()
