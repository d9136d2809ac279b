"""The feeds and folders beside a list, with their unread counts."""

from itertools import groupby

from django.http import HttpResponse
from django.shortcuts import render

from aggregator.feeds.shelf import shelf_of
from stories.counting import unread
from watching.watches.counting import counted_watches
from web.access import ReaderRequest
from web.parameters import number_in
from web.views.lists.listing import listing_in


def unread_counts(request: ReaderRequest) -> HttpResponse:
    """A fragment that a list loads afterwards, so that counting never holds up the news."""
    shelf = [item for item in shelf_of(request.user) if not item.choices.hidden]
    counts = unread.counts_for(request.user, shelf)
    folders = [
        (
            name,
            counts[unread.of_folder(name)],
            [(item, counts[unread.of_feed(item.feed.pk)]) for item in items],
        )
        for name, items in groupby(shelf, key=lambda item: item.folder)
    ]
    context = {
        "total": counts[unread.ALL],
        "folders": folders,
        "watches": counted_watches(request.user),
        "listing": listing_in(request.user, request.GET),  # the one that is open
        "feed_id": number_in(request.GET, "feed"),
        "folder": request.GET.get("folder", ""),
    }
    template = "news/unread_counts.html" if "HX-Request" in request.headers else "news/unread.html"
    return render(request, template, context)
