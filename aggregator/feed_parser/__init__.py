"""Turns the bytes of a feed into plain data."""

from aggregator.feed_parser.json_feed import looks_like_json, parse_json_feed
from aggregator.feed_parser.parsed import Item, NotAFeed, ParsedFeed
from aggregator.feed_parser.xml_feed import parse_xml_feed

__all__ = ["Item", "NotAFeed", "ParsedFeed", "parse_feed"]


def parse_feed(body: bytes, base: str = "", charset: str | None = None) -> ParsedFeed:
    return parse_json_feed(body, base) if looks_like_json(body) else parse_xml_feed(body, base, charset)
