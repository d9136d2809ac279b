"""The lists of subscriptions and labels, and their unread counts."""

from collections import Counter
from typing import Any
from urllib.parse import urljoin

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from aggregator.addresses import without_login
from aggregator.links import origin_of
from api.greader import names
from api.greader.calls import Answer, Call, microseconds
from api.greader.counting import covered_among, unread_in
from api.greader.filing.store import Syncs
from api.greader.labels import Labels
from api.greader.library import Library
from reading.marks import is_read
from watching.models.watches import Watch
from watching.watches.counting import of_watch
from watching.watches.listing import is_asked_afresh


def subscriptions(call: Call) -> Answer:
    call.choice("output", "json")
    library, site = Library(call.app), origin_of(call.request)
    Labels(call, library).remember_folders()
    streams = [names.FOR_YOU_FEED, *library.shown_feeds] + [
        names.ELSEWHERE_FEED
    ] * library.saved_elsewhere.exists()
    return {"subscriptions": [describe_stream(library, stream, site) for stream in streams]}


def describe_stream(library: Library, stream: str, site: str) -> dict[str, Any]:
    if stream == names.FOR_YOU_FEED:
        title, folder, url, home = _("For you"), names.FOR_YOU, site + reverse("home"), site
    elif stream == names.ELSEWHERE_FEED:
        title, folder, url, home = _("Saved elsewhere"), "", site + reverse("saved"), site
    else:
        item = library.feed(stream)
        title, folder, url, home = item.name, item.folder, item.feed.url, item.feed.home_url
        if not item.manages:
            # A house feed's address may hold a secret, and some feeds give it as their home page too.
            url = site + reverse("feed", args=[item.feed.pk])
            home = home and urljoin(without_login(home), "/")
    return {
        "id": stream,
        "title": title,
        "categories": [{"id": names.LABEL + folder, "label": folder}] if folder else [],
        "url": url,
        "htmlUrl": home or site,
        "iconUrl": "",
    }


def tags(call: Call) -> Answer:
    call.choice("output", "json")
    labels = Labels(call, Library(call.app))
    labels.remember_folders()
    folders = [{"id": names.LABEL + folder, "type": "folder"} for folder in labels.folders]
    return {
        "tags": [{"id": names.STARRED}, *folders, *({"id": each, "type": "tag"} for each in labels.on_items)]
    }


def unread_counts(call: Call) -> Answer:
    """The unread count of each feed and label. An article counts only in the feed that it is filed in."""
    call.choice("output", "json")
    labels = Labels(call, library := Library(call.app))
    unread = library.before_folding.filter(~is_read(call.reader))
    watches = {
        label: each
        for label, each in labels.on_items.items()
        if isinstance(each, Watch) and not is_asked_afresh(each)
    }
    found = unread_in(library, list(watches.values()))
    counts, newest = Counter({names.READING_LIST: 0}), dict[str, int]()

    def add(streams: list[str], count: int, arrival: int) -> None:
        for stream in streams:
            counts[stream] += count
            newest[stream] = max(newest.get(stream, 0), arrival)

    for stream, item in library.shown_feeds.items():
        folder = [names.LABEL + (item.folder or names.UNFILED)] * (item.folder != names.FOR_YOU)
        add([names.READING_LIST, stream, *folder], found.counts[stream], found.newest.get(stream, 0))
    picked = unread.filter(Q(pk__in=list(library.picks)) | library.is_in_for_you)
    arrivals, labelled = dict(picked.values_list("pk", "first_seen")), labels.of(unread, but=watches)
    covered = covered_among(library, {*arrivals, *labelled})
    for pk in sorted(arrivals.keys() - covered):
        add(_counting_pick(library, pk), 1, microseconds(arrivals[pk]))
    counts.update(label for pk, on_it in labelled.items() if pk not in covered for label in on_it)
    counts.update(
        {label: count for label, each in watches.items() if (count := found.counts[of_watch(each.pk)])}
    )
    return {
        "max": counts[names.READING_LIST],
        "unreadcounts": [
            {"id": stream, "count": count, "newestItemTimestampUsec": str(newest.get(stream, 0))}
            for stream, count in counts.items()
        ],
    }


def _counting_pick(library: Library, pk: int) -> list[str]:
    """The streams that count an unread pick, besides those of its own feed."""
    numbers = library.numbers_of(pk)
    is_moved = names.is_pick(numbers[0])
    is_in_feed = names.is_pick(numbers[-1]) or library.app.syncs == Syncs.FEEDS
    is_in_label = is_moved or pk in library.picks
    return (
        [names.READING_LIST] * is_moved
        + [names.FOR_YOU_FEED] * is_in_feed
        + [names.FOR_YOU_LABEL] * is_in_label
    )
