"""The list of feeds, and one feed's page of choices and health."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from aggregator.addresses import plain_feed_address, without_secrets
from aggregator.feeds import subscriptions
from aggregator.feeds.opml import write_opml
from aggregator.feeds.shelf import ShelvedFeed, exported, shelf_of
from aggregator.models import Article, Feed
from pipeline.intake import sharing
from reading import retention
from stories.counting.stored import articles_by_feed
from web import undo
from web.access import ReaderRequest, admin_only, feed_or_404, managed_feed_or_403
from web.forms.feeds import AddFeedForm, FeedForm
from web.templatetags.news import soon


def feeds(request: ReaderRequest) -> HttpResponse:
    shelf = shelf_of(request.user)
    counts = articles_by_feed()
    failed = Article.objects.in_window().exclude(page_error="").order_by("published", "pk")
    page_errors = dict(failed.values_list("entries__feed", "page_error"))  # the latest of each feed
    for item in shelf:
        item.feed.article_count = counts.get(item.feed.pk)  # type: ignore[attr-defined]
        item.feed.page_error = page_errors.get(item.feed.pk)  # type: ignore[attr-defined]
    active = [item for item in shelf if not (item.is_paused or item.choices.hidden)]
    first_at: dict[str, ShelvedFeed] = {}
    for item in sorted(active, key=lambda item: (not item.feed.is_house, item.feed.pk)):
        first = first_at.setdefault(plain_feed_address(item.feed.url), item)
        if first is not item and item.manages:
            item.feed.same_as = first.name  # type: ignore[attr-defined]
    context = {
        "shelf": shelf,
        "failing": [item for item in active if item.feed.error],
        "waiting": [item for item in active if item.feed.is_waiting],
        "shareable_folders": {
            item.folder for item in shelf if request.user.is_superuser and not item.feed.is_house
        },
        "form": AddFeedForm(request.user),
    }
    return render(request, "feeds/feeds.html", context)


def edit(request: ReaderRequest, pk: int) -> HttpResponse:
    item = feed_or_404(request, pk)
    form = FeedForm(item, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("feeds")
    context = {"item": item, "form": form, "shelf": shelf_of(request.user)}
    return render(request, "feeds/edit.html", context | {"address": without_secrets(item.address)})


@require_POST
def retry(request: ReaderRequest, pk: int) -> HttpResponse:
    item = managed_feed_or_403(request, pk)
    subscriptions.poll_soon(item.feed)
    if item.is_paused:
        messages.warning(request, _("%s is paused, so it is not fetched.") % item.name)
    elif until := item.feed.held_until:
        news = _("%(site)s has asked for a pause, which ends %(when)s. %(name)s will be fetched after that.")
        messages.warning(request, news % {"site": item.feed.site, "when": soon(until), "name": item.name})
    else:
        messages.success(request, _("%s will be fetched in a moment.") % item.name)
    return redirect("feeds")


@require_POST
def remove(request: ReaderRequest, pk: int) -> HttpResponse:
    item = managed_feed_or_403(request, pk)
    with undo.offering(request, _("Removed %s.") % item.name, item.feed):
        retention.remove_feed(item.feed)
    return redirect("feeds")


@admin_only
@require_POST
def share(request: ReaderRequest, pk: int) -> HttpResponse:
    return _shared(request, [feed_or_404(request, pk)])


@admin_only
@require_POST
def share_folder(request: ReaderRequest) -> HttpResponse:
    """Shares the feeds listed under a folder's heading, and not those in the folders inside it."""
    return _shared(
        request, [item for item in shelf_of(request.user) if item.folder == request.POST.get("folder")]
    )


@admin_only
@require_POST
def make_private(request: ReaderRequest, pk: int) -> HttpResponse:
    if (item := feed_or_404(request, pk)).feed.is_house:
        sharing.make_private(item, request.user)
    messages.success(request, _("%s is now yours alone.") % item.name)
    return redirect("feeds")


def _shared(request: ReaderRequest, items: list[ShelvedFeed]) -> HttpResponse:
    own = [item for item in items if not item.feed.is_house]
    if Feed.objects.owned_by(None).count() + len(own) > subscriptions.MOST_FEEDS:
        messages.error(request, _("The house can have at most %d feeds.") % subscriptions.MOST_FEEDS)
    else:
        sharing.share(own)
        news = ngettext(
            "%d feed is now shared with everyone.", "%d feeds are now shared with everyone.", len(own)
        )
        messages.success(request, news % len(own))
    return redirect("feeds")


def export_opml(request: ReaderRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="pnfs-feeds.opml"'}
    return HttpResponse(write_opml(exported(request.user)), "text/x-opml; charset=utf-8", headers=headers)
