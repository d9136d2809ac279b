"""The web server, with the pipeline in a supervised child process."""

import logging
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import close_old_connections
from waitress.server import create_server

from aggregator import pictures
from pipeline.intake import subscribing
from pnfs.processes.child import child_running
from web.reader_data import turns
from web.warming import start_warming

logger = logging.getLogger(__name__)

PAGE_THREADS = 8  # which no publisher or import can hold up
THREADS = PAGE_THREADS + pictures.WAITING_THREADS + subscribing.WAITING_THREADS + turns.MOST_PRESENT
CONNECTIONS = 400  # each browser keeps up to six open
REQUEST_SIZE_LIMIT = 60_000_000  # a little over an import's, so that its form gets to say so
RESTART_PAUSE = 3  # seconds


def serve(host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` gets the address that it listens on."""
    try:
        server = create_server(
            get_internal_wsgi_application(),
            host=host,
            port=port,
            threads=THREADS,
            connection_limit=CONNECTIONS,
            max_request_body_size=REQUEST_SIZE_LIMIT,
            asyncore_use_poll=True,
            **_behind_proxy(),
        )
    except OSError as error:
        raise CommandError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another with --port."
        ) from None
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    start_warming()
    with ExitStack() as stack:
        if not settings.REDIS_URL:
            stack.enter_context(_supervised_pipeline())
            if settings.PNFS_MAIL_URL:
                threading.Thread(target=_mail_briefings, name="briefings", daemon=True).start()
        shown_host = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
        announce(f"http://{shown_host}:{getattr(server, 'effective_port', port)}")
        server.run()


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
def _supervised_pipeline() -> Iterator[None]:
    stopping = threading.Event()

    def supervise() -> None:
        while not stopping.is_set():
            with child_running("pipeline.runners.embedded.run_forever") as child:
                while child.is_alive() and not stopping.wait(0.5):
                    pass
            if not stopping.wait(RESTART_PAUSE):
                logger.error("The pipeline ended with status %s, and is starting again", child.exitcode)

    supervisor = threading.Thread(target=supervise)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()
