"""Subscribing while the reader waits: one polite request, whose answer also serves as the first poll."""

import time
from dataclasses import dataclass, replace

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from aggregator import polling
from aggregator.discovery import declared_feeds, usual_addresses
from aggregator.entries import find_changes
from aggregator.feed_parser import NotAFeed, ParsedFeed
from aggregator.fetch_errors import FetchError
from aggregator.fetcher import Fetcher, Response
from aggregator.models import Feed, Site
from aggregator.opml import Outline
from aggregator.subscriptions import ImportReport, add_feeds, feed_at, feeds_by_address
from pipeline import site_turns
from pipeline.steps.poll import store_poll

# In seconds: for a site's turn, and for trying the usual addresses.
LONGEST_WAIT, LONGEST_SEARCH = 15, 20


@dataclass
class SeveralFeeds(Exception):
    """The site offers these, and the reader has to choose."""

    offered: list[Outline]


@dataclass(frozen=True)
class Found:
    url: str
    response: Response
    parsed: ParsedFeed


def subscribe(outline: Outline, subscriber: User | None) -> ImportReport:
    """`outline.url` is a feed's address or a site's. Raises FetchError or SeveralFeeds."""
    if Feed.objects.filter(is_house=True, url=outline.url).exists():
        return add_feeds([outline], subscriber)
    found = _find_feed(outline.url)
    feed = feeds_by_address(subscriber).get(found.url) or feed_at(found.url)
    if Feed.objects.wanted().filter(pk=feed.pk).exists():  # so the pipeline has it in hand
        return add_feeds([replace(outline, url=found.url)], subscriber)
    poll = polling.Poll(found.response, found.parsed, find_changes(feed, found.parsed))
    with transaction.atomic():
        report = add_feeds([replace(outline, url=found.url)], subscriber)
        feed.refresh_from_db()
        store_poll(feed, poll)
    return report


def _find_feed(url: str) -> Found:
    response = _get_in_turn(url)
    try:
        return Found(url, response, polling.parse_response(response))
    except NotAFeed as error:
        offered = declared_feeds(response.body, response.url, response.charset)
        if not offered and "html" not in response.headers.get_content_type():
            raise FetchError(str(error)) from None
    if len(offered) > 1:
        raise SeveralFeeds(offered)
    give_up_at, cause = time.monotonic() + LONGEST_SEARCH, _("No feed was found on that site.")
    for address in [feed.url for feed in offered] or usual_addresses(response.url):
        try:
            return Found(address, answer := _get_in_turn(address), polling.parse_response(answer))
        except (FetchError, NotAFeed) as error:
            if offered:
                cause = _("The site names a feed that does not work. %s") % error
            if time.monotonic() > give_up_at:
                break
    raise FetchError(cause)


def _get_in_turn(url: str) -> Response:
    site, give_up_at = Site.objects.of(url), time.monotonic() + LONGEST_WAIT
    while not site_turns.take_turn(site):
        if (
            time.monotonic() > give_up_at
            or not site_turns.sites_worth_waiting_for().filter(pk=site.pk).exists()
        ):
            raise FetchError(_("That site is busy, or has asked PNFS to wait. Try again in a few minutes."))
        time.sleep(0.05)
    response = rebuff = None
    try:
        with Fetcher() as fetcher:
            return (response := polling.fetch_feed(fetcher, Feed(url=url)))
    except FetchError as error:
        rebuff = error if error.is_rebuff else None
        raise
    finally:
        site_turns.end_turn(site, rebuff, response is not None, settings.PNFS_HOST_DELAY)
