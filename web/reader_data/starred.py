"""Starred items in Google Reader's JSON, which Feedly, Inoreader and FreshRSS also write."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from html import unescape
from typing import Annotated

import msgspec
from django.utils import timezone
from msgspec import Meta, Struct

from aggregator.addresses import article_key, public_address
from aggregator.dates import parse_date
from aggregator.drafts import WHOLE_TEXT
from aggregator.models import Article
from aggregator.plain_text import one_line, plain_text
from web.reader_data.records import EARLIEST, LONGEST_TEXT, ArticleRecord, is_plausible

MOST_ITEMS = 50_000
STARRED, READ = "/state/com.google/starred", "/state/com.google/read"

Stamp = float | str | None
Html = Annotated[str, Meta(max_length=LONGEST_TEXT)]


class Link(Struct):
    href: str | None = None


class Text(Struct):
    content: Html | None = None


class Labelled(Struct):
    """An item's feed, or one of Feedly's categories."""

    title: str | None = None


class Item(Struct, rename="camel"):
    title: str | None = None
    author: str | None = None
    origin: Labelled | None = None
    alternate: list[Link] | None = None
    canonical: list[Link] | None = None
    canonical_url: str | None = None  # Feedly
    origin_id: str | None = None  # Feedly: the feed's own id for it, which is often its address
    content: Text | Html | None = None
    summary: Text | Html | None = None
    categories: list[str | Labelled] | None = None
    unread: bool | None = None  # Feedly
    published: Stamp = None
    starred: Stamp | bool = None  # Inoreader
    action_timestamp: Stamp = None  # Feedly
    timestamp_usec: Stamp = None
    crawl_time_msec: Stamp = None

    def has_state(self, state: str) -> bool:
        return any(isinstance(each, str) and each.endswith(state) for each in self.categories or ())


Items = Annotated[list[Item], Meta(max_length=MOST_ITEMS)]


class Stream(Struct):
    items: Items


@dataclass(frozen=True)
class Starred:
    articles: list[ArticleRecord]
    skipped: int  # those without an address or a star


def read_starred(text: str) -> Starred:
    """Where no item is marked as starred, as in Feedly's files, all count."""
    stream = msgspec.json.decode(text, type=Stream | Items)
    items = stream if isinstance(stream, list) else stream.items
    starred = [item for item in items if item.has_state(STARRED)] or items
    records = [record for item in starred if (record := _record(item))]
    return Starred(records, len(items) - len(records))


def _record(item: Item) -> ArticleRecord | None:
    # `alternate` first: it is the link that the feed gave, by which this site knows the article too.
    links = [link.href for link in [*(item.alternate or ()), *(item.canonical or ())]]
    addresses = (public_address(link or "") for link in [*links, item.canonical_url, item.origin_id])
    if not (url := next(filter(None, addresses), "")):
        return None
    texts = [each.content if isinstance(each, Text) else each for each in (item.content, item.summary)]
    html = max((text or "" for text in texts), key=len)
    text, published = plain_text(html), _moment(item.published)
    stamps = item.starred, item.action_timestamp, item.timestamp_usec, item.crawl_time_msec
    saved_at = next(filter(None, map(_moment, stamps)), published) or timezone.now()
    return ArticleRecord(
        key=article_key(url),
        url=url,
        title=one_line(unescape(item.title or "")) or one_line(text, 90) or url,
        published=published or saved_at,
        source=unescape((item.origin and item.origin.title) or ""),
        author=unescape(item.author or ""),
        teaser=one_line(text, 300),
        html=html,
        origin=Article.Origin.FEED if len(text) >= WHOLE_TEXT else Article.Origin.EXCERPT,
        read_at=saved_at if item.has_state(READ) or item.unread is False else None,
        saved_at=saved_at,
        save_is_interest=False,
    )


def _moment(stamp: Stamp | bool) -> datetime | None:
    """Seconds, milliseconds or microseconds since 1970: only one of them gives a date that has passed."""
    if isinstance(stamp, str) and not stamp.isdecimal():
        moment = parse_date(stamp)
        return moment if moment and is_plausible(moment) else None
    if isinstance(stamp, bool) or not stamp or not 0 < (number := float(stamp)) < 1e17:
        return None
    seconds = next(number / unit for unit in (1, 1e3, 1e6) if number / unit < 1e11)
    return moment if is_plausible(moment := EARLIEST + timedelta(seconds=seconds)) else None
