import time
from collections.abc import Callable
from contextlib import nullcontext, suppress

from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import DatabaseError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from prometheus_client import Histogram

from accounts.time_zones import zone_names
from pipeline.restoring import notice_restoration
from reading.visits import note_visit
from web.access import is_a_persons_visit

View = Callable[[HttpRequest], HttpResponse]

REQUEST_SECONDS = Histogram("pnfs_request_seconds", "Time to answer a request", ["route", "status"])

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class Sessions(SessionMiddleware):
    """Showing a page may change the session. On a full disk, the page matters more."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        with suppress(SessionInterrupted) if request.method == "GET" else nullcontext():
            super().process_response(request, response)
        return response


def protective_headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # Pages are personal. `no-cache` still lets the back button show a page as it was left.
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


def health_check(get_response: View) -> View:
    """Answers before sessions are read, as they need the database that it reports on."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info != "/healthz":
            return get_response(request)
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1")
        except DatabaseError:
            return HttpResponse("The database cannot be reached.", "text/plain", status=503)
        return HttpResponse("ok", "text/plain")

    return middleware


def readers_time_zone(get_response: View) -> View:
    """The reader's choice or, until there is one, their browser's, which then becomes it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        reader, told = request.user, request.COOKIES.get("zone", "")
        zone = getattr(reader, "time_zone", "") or told
        if zone not in zone_names():
            return get_response(request)
        if reader.is_authenticated and not reader.time_zone:
            reader.time_zone = zone
            with suppress(OperationalError):  # a full disk must not stop anyone reading
                reader.save(update_fields=["time_zone"])
        with timezone.override(zone):
            return get_response(request)

    return middleware


def comings_and_goings(get_response: View) -> View:
    """Notes a reader's visit and, however they sign out, has the browser forget what it kept."""

    def middleware(request: HttpRequest) -> HttpResponse:
        reader = request.user
        if not reader.is_authenticated:
            return get_response(request)
        # A browser asks for HTML only for a page, and not for what it loads by itself.
        if is_a_persons_visit(request) and "text/html" in request.headers.get("Accept", ""):
            with suppress(OperationalError):
                note_visit(reader)
        response = get_response(request)
        if not request.user.is_authenticated:
            response["Clear-Site-Data"] = '"cache", "storage"'
        return response

    return middleware


def timed(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        started, response = time.perf_counter(), get_response(request)
        route = request.resolver_match.route if request.resolver_match else "unknown"
        REQUEST_SECONDS.labels(route, f"{response.status_code // 100}xx").observe(
            time.perf_counter() - started
        )
        return response

    return middleware


def after_a_restore(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        with suppress(DatabaseError):  # the view has its own answer to that
            notice_restoration()
        return get_response(request)

    return middleware
