"""Turns the bytes of a feed into plain data."""

from django.utils.translation import gettext as _

from aggregator.feed_parser.json_feed import looks_like_json, parse_json_feed
from aggregator.feed_parser.parsed import FEED_SIZE_LIMIT, Item, NotAFeed, ParsedFeed
from aggregator.feed_parser.xml_feed import parse_xml_feed
from aggregator.fetcher import MEGABYTE

__all__ = ["FEED_SIZE_LIMIT", "Item", "NotAFeed", "ParsedFeed", "parse_feed"]


def parse_feed(body: bytes, base: str = "", charset: str | None = None) -> ParsedFeed:
    if len(body) > FEED_SIZE_LIMIT:
        raise NotAFeed(_("It is larger than the limit of %g MB.") % (FEED_SIZE_LIMIT / MEGABYTE))
    return parse_json_feed(body, base) if looks_like_json(body) else parse_xml_feed(body, base, charset)
