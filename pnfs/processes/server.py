"""The web server, which supervises the pipeline or, under Celery, any further web processes."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from multiprocessing.process import BaseProcess
from socket import socket
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import close_old_connections, connection
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from aggregator import pictures
from pipeline.intake import subscribing
from pnfs.processes import turnstile
from pnfs.processes.child import child_running
from pnfs.processes.connection_pool import ConnectionPool
from web.reader_data import turns

logger = logging.getLogger(__name__)

PAGE_THREADS = 8  # which no publisher or import can hold up
THREADS = PAGE_THREADS + pictures.WAITING_THREADS + subscribing.WAITING_THREADS + turns.MOST_PRESENT
CONNECTIONS = 400  # each browser keeps up to six open
REQUEST_SIZE_LIMIT = 60_000_000  # a little over an import's, so that its form gets to say so
RESTART_PAUSE = 3  # seconds
GRACE = 6  # seconds for a child to end: Waitress gives its requests five


def serve(host: str, port: int, announce: Callable[[str], None], processes: int = 1) -> None:
    """Serve until interrupted, as one of `processes`. `announce` gets the address that it listens on."""
    stopping = threading.Event()
    with ExitStack() as stack:
        if processes > 1:  # prometheus_client reads this when the application imports it
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = stack.enter_context(TemporaryDirectory(prefix="pnfs-"))
        try:
            server = _web_server(host=host, port=port, map=(channels := dict[int, Any]()))
        except OSError as error:
            raise CommandError(
                f"Cannot listen on {host}:{port}: {error.strerror}. Choose another with --port."
            ) from None
        _exit_on_sigterm(stopping)
        sockets = [channel.socket for channel in channels.values() if channel.accepting]
        web_process = partial(child_running, f"{__name__}.serve_too", sockets, in_background=False)
        for _ in range(processes - 1):
            stack.enter_context(_supervised("A web process", web_process, stopping))
        if not settings.REDIS_URL:
            pipeline = partial(child_running, "pipeline.runners.embedded.run_forever")
            stack.enter_context(_supervised("The pipeline", pipeline, stopping))
            if settings.PNFS_MAIL_URL:
                threading.Thread(target=_mail_briefings, name="briefings", daemon=True).start()
        shown_host = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
        announce(f"http://{shown_host}:{getattr(server, 'effective_port', port)}")
        server.run()


def serve_too(sockets: list[socket]) -> None:
    """A further web process. Whichever is least busy is the first to accept a connection."""
    server = _web_server(sockets=sockets)
    _exit_on_sigterm(threading.Event())
    server.run()


def _web_server(**where: Any) -> BaseWSGIServer | MultiSocketServer:
    application = ConnectionPool(get_internal_wsgi_application(), most_idle=PAGE_THREADS)
    takes_turns = connection.vendor == "sqlite" and turnstile.IS_SUPPORTED
    return create_server(
        turnstile.Turnstile(application) if takes_turns else application,
        threads=THREADS,
        connection_limit=CONNECTIONS,
        max_request_body_size=REQUEST_SIZE_LIMIT,
        asyncore_use_poll=True,
        **where,
        **_behind_proxy(),
    )


def _exit_on_sigterm(stopping: threading.Event) -> None:
    """Waitress then lets requests finish. A child may be told twice: by its parent, and by systemd."""

    def stop(*_: object) -> None:
        if not stopping.is_set():
            stopping.set()
            sys.exit()

    signal.signal(signal.SIGTERM, stop)


def _mail_briefings() -> None:
    """Sends due briefings for ever. It runs in the web process, which has For you's index loaded anyway."""
    from web.briefing_mail.sending import send_due

    while True:
        try:
            close_old_connections()
            send_due()
        except Exception:
            logger.exception("Sending briefings hit an error, and will go on shortly")
        time.sleep(settings.PNFS_MAIL_TICK)


def _behind_proxy() -> dict:
    if not settings.PNFS_URL:
        return {}
    # The scheme follows from the public address. The client's address, for throttling, is the proxy's word.
    return {
        "url_scheme": settings.PNFS_URL.partition(":")[0],
        "trusted_proxy": settings.PNFS_PROXY_ADDRESS,
        "trusted_proxy_headers": {"x-forwarded-for"},
    }


@contextmanager
def _supervised(
    name: str, running: Callable[[], AbstractContextManager[BaseProcess]], stopping: threading.Event
) -> Iterator[None]:
    """Keeps a child running, until the block ends or the server is `stopping`."""

    def supervise() -> None:
        while not stopping.is_set():
            with running() as child:
                while child.is_alive() and not stopping.wait(0.5):
                    pass
                child.terminate()
                child.join(GRACE)
            if not stopping.wait(RESTART_PAUSE):
                logger.error("%s ended with status %s, and is starting again", name, child.exitcode)

    supervisor = threading.Thread(target=supervise)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()
