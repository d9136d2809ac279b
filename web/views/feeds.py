from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from aggregator import subscriptions
from aggregator.models import Article, Feed
from aggregator.opml import Outline
from web.access import ReaderRequest, admin_only, feed_or_404
from web.feed_forms import AddFeedForm, ImportForm, StarterForm


def feeds(request: ReaderRequest) -> HttpResponse:
    form = AddFeedForm(request.user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _page(request, add_form=form)
    outline = Outline(form.cleaned_data["url"], folders=(form.cleaned_data.get("topic", ""),))
    return _added(request, subscriptions.add_feeds([outline], form.subscriber))


@require_POST
def import_opml(request: ReaderRequest) -> HttpResponse:
    form = ImportForm(request.user, request.POST, request.FILES, auto_id="import_%s")
    if not form.is_valid():
        return _page(request, import_form=form)
    return _added(request, subscriptions.add_feeds(form.cleaned_data["opml"], form.subscriber))


@admin_only
@require_POST
def add_starter_list(request: ReaderRequest) -> HttpResponse:
    if not (form := StarterForm(request.POST)).is_valid():
        return _page(request, starter_form=form)
    return _added(
        request, subscriptions.add_feeds(subscriptions.starter_feeds(form.cleaned_data["languages"]))
    )


@require_POST
def retry(request: ReaderRequest, pk: int) -> HttpResponse:
    feed = _managed_feed(request, pk)
    subscriptions.poll_soon(feed)
    messages.success(request, _("%s will be tried again in a moment.") % feed)
    return redirect("feeds")


@require_POST
def remove(request: ReaderRequest, pk: int) -> HttpResponse:
    feed = _managed_feed(request, pk)
    subscriptions.unsubscribe(feed, request.user)
    if feed.is_house:
        subscriptions.remove_from_house(feed)
    messages.success(request, _("Removed %s.") % feed)
    return redirect("feeds")


def _managed_feed(request: ReaderRequest, pk: int) -> Feed:
    feed = feed_or_404(request, pk)
    if feed.is_house and not request.user.is_superuser:
        raise PermissionDenied
    return feed


def _added(request: ReaderRequest, report: subscriptions.ImportReport) -> HttpResponse:
    if count := len(report.added):
        messages.success(request, ngettext("Added %d feed.", "Added %d feeds.", count) % count)
    for outline, reason in report.skipped[:10]:
        messages.warning(request, _("Skipped %(name)s. %(reason)s") % {"name": outline, "reason": reason})
    return redirect("feeds")


def _page(request: ReaderRequest, **bound_forms: Any) -> HttpResponse:
    reader = request.user
    unread_pages = Article.objects.in_window().filter(entries__feed=OuterRef("pk")).exclude(page_error="")
    rows = (
        Feed.objects.visible_to(reader)
        .select_related("site")
        .annotate(
            article_count=Count("entries__article"),
            page_error=Subquery(unread_pages.order_by("-published").values("page_error")[:1]),
        )
    )
    listed = sorted(rows, key=lambda feed: (not feed.error, str(feed).casefold()))
    context = {
        "own_feeds": [feed for feed in listed if not feed.is_house],
        "house_feeds": [feed for feed in listed if feed.is_house],
        "add_form": AddFeedForm(reader),
        "import_form": ImportForm(reader, auto_id="import_%s"),
        "starter_form": StarterForm(),
    }
    return render(request, "feeds/feeds.html", context | bound_forms)
