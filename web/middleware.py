"""What happens around every request. `pnfs.settings` gives the order."""

import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.middleware import AuthenticationMiddleware, LoginRequiredMiddleware, get_user
from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import DatabaseError, OperationalError, connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from prometheus_client import Histogram

from accounts.models import id_of, zone_names
from aggregator.markup.players import PLAYER_ORIGINS
from pipeline.queue.outages import refers_to_a_deleted_row
from pipeline.upkeep.restoring import notice_restoration
from reading.visits import note_visit
from web.access import is_a_persons_visit
from web.links import page_above, page_of_the_form

View = Callable[[HttpRequest], HttpResponse]

REQUEST_SECONDS = Histogram("pnfs_request_seconds", "Time to answer a request", ["route", "status"])

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
    # Players and media files are put into a page only when the reader presses play.
    f"frame-src {' '.join(PLAYER_ORIGINS)}; media-src https: http:"
)


class Sessions(SessionMiddleware):
    """Django's sessions, except that a full disk stops no page, and a late answer signs nobody out."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        with suppress(SessionInterrupted) if request.method == "GET" else nullcontext():
            super().process_response(request, response)
        # Django deletes a cookie that it does not know. But signing in or changing a password replaces the
        # key, and by the time a request with the old one is answered, the browser may hold the new.
        if not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


class Authentication(AuthenticationMiddleware):
    """Django's, but with no lazy stand-in for the reader: every request needs them, hundreds of times."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = get_user(request)


class SignInRequired(LoginRequiredMiddleware):
    """Sends a visitor to sign in, and from there back to the page that they were on.

    htmx would put whatever it is led to into the page, so it gets a bare status, which `actions.js` explains.
    Its requests name the reader for whom the page was drawn, as some addresses answer visitors too.
    """

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        drawn_for = request.headers.get("X-Reader")
        if drawn_for is None or drawn_for == str(id_of(request.user)):
            return None
        return HttpResponse(status=409 if request.user.is_authenticated else 401)

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]) -> Any:
        if "HX-Request" in request.headers:
            return HttpResponse(status=401)
        if request.method != "POST":
            return super().handle_no_permission(request, view_func)
        if request.path != reverse("logout"):
            messages.error(request, _("That was not done, as you are signed out. Sign in, and try again."))
        return redirect_to_login(page_of_the_form(request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "X-Reader" in request.headers:
            response["X-Reader"] = str(id_of(request.user))  # tells our answer from a proxy's own page
        # A form that was refused is shown at the address that it was posted to, and so gets returned to.
        view = request.resolver_match and request.resolver_match.func
        is_page_wanted = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if response.status_code == 405 and is_page_wanted and view.__module__.startswith("web."):
            return HttpResponseRedirect(page_above(request.path))
        return response


class GoneMeanwhile(MiddlewareMixin):
    """What is deleted while a request acts on it is not found, as it would be a moment later."""

    def process_exception(self, request: HttpRequest, error: Exception) -> None:
        if refers_to_a_deleted_row(error):
            raise Http404 from None


def protective_headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # Pages are personal. `no-cache` still lets the back button show a page as it was left.
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


def health_check(get_response: View) -> View:
    """Answers /healthz before sessions are read, as they need the database that it reports on."""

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
    """Shows times in the reader's zone. Until they choose one, their browser's is taken and saved."""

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
