"""The feeds and folders beside a list, with their unread counts."""

from collections.abc import Collection
from itertools import groupby

from django.http import HttpResponse
from django.shortcuts import render

from aggregator.feeds.shelf import ShelvedFeed, shelf_of
from stories.counting.unread import UnreadStories
from watching.watches.listing import counted_watches
from web.access import ReaderRequest
from web.parameters import number_in
from web.views.lists.listing import listing_in


def unread_counts(request: ReaderRequest) -> HttpResponse:
    """A fragment that a list loads afterwards, so that counting never holds up the news."""
    unread = UnreadStories(request.user)
    shelf = [item for item in shelf_of(request.user) if not item.choices.hidden]

    def count(items: list[ShelvedFeed], only_in: Collection[str] = ()) -> int:
        return unread.count([item.feed.pk for item in items], only_in)

    folders = [
        (name, count(items := list(group)), [(item, count([item])) for item in items])
        for name, group in groupby(shelf, key=lambda item: item.folder)
    ]
    context = {
        "total": count(shelf, request.user.languages),
        "folders": folders,
        "watches": counted_watches(request.user),
        "listing": listing_in(request.user, request.GET),  # the one that is open
        "feed_id": number_in(request.GET, "feed"),
        "folder": request.GET.get("folder", ""),
    }
    template = "news/unread_counts.html" if "HX-Request" in request.headers else "news/unread.html"
    return render(request, template, context)
