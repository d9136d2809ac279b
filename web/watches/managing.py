"""Listing, making, editing, pausing and deleting watches. Each change can be undone."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from aggregator.markup.plain_text import one_line
from watching.models.watches import Watch
from watching.watches import editing
from watching.watches.counting import counted_watches
from web import undo
from web.access import ReaderRequest
from web.links import back
from web.undo.row_changes import Change
from web.views.search import LIMITS
from web.watches.forms import WatchForm
from web.watches.wording import described


@require_safe
def watches(request: ReaderRequest) -> HttpResponse:
    counted = counted_watches(request.user)
    facts = described(request.user, [watch for watch, _count in counted])
    rows = [(watch, count, facts[watch.pk]) for watch, count in counted]
    return render(request, "watches/watches.html", {"rows": rows})


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: ReaderRequest) -> HttpResponse:
    form = WatchForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return _make(request, lambda: editing.add_watch(request.user, **form.watch_fields()))
        except ValidationError as error:
            form.add_error(None, error)
    return render(request, "watches/edit.html", {"form": form, "limits": LIMITS})


@require_POST
def add_at_once(request: ReaderRequest) -> HttpResponse:
    """Watches a search, or what is `about` a keyword or a name, with nothing more to fill in."""
    reader = request.user
    try:
        if subject := one_line(request.POST.get("about", "")):
            return _make(request, lambda: editing.watch_subject(reader, subject))
        if not (form := WatchForm(reader, request.POST)).is_valid():
            raise ValidationError(form.errors.as_data())
        return _make(request, lambda: editing.watch_search(reader, **form.watch_fields()))
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return back(request)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: ReaderRequest, pk: int) -> HttpResponse:
    watch = get_object_or_404(request.user.watches, pk=pk)
    form = WatchForm(request.user, request.POST if request.method == "POST" else None, watch)
    if form.is_valid():
        try:
            with undo.offering(request, _("Changed the watch “%s”.") % watch, watch):
                editing.change_watch(watch, **form.watch_fields())
            return redirect(watch)
        except ValidationError as error:
            form.add_error(None, error)
            watch.refresh_from_db()
    return render(request, "watches/edit.html", {"form": form, "watch": watch, "limits": LIMITS})


@require_POST
def pause(request: ReaderRequest, pk: int) -> HttpResponse:
    watch, is_paused = get_object_or_404(request.user.watches, pk=pk), "resume" not in request.POST
    with undo.offering(request, (_("Paused “%s”.") if is_paused else _("Resumed “%s”.")) % watch, watch):
        editing.change_watch(watch, is_paused=is_paused)
    return back(request)


@require_POST
def delete(request: ReaderRequest, pk: int) -> HttpResponse:
    watch = get_object_or_404(request.user.watches, pk=pk)
    with undo.offering(request, _("Deleted the watch “%s”.") % watch, watch):
        watch.delete()
    return redirect("watches")


def _make(request: ReaderRequest, make: Callable[[], Watch]) -> HttpResponse:
    changes: list[Change] = []
    with undo.recording(request.user, changes, request.user.watches.all()):
        watch = make()
    if changes:
        undo.offer(request, _("Watching “%s”.") % watch, changes)
    else:
        messages.success(request, _("You have this watch already."))
    return redirect(watch)
