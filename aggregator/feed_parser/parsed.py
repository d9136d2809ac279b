from dataclasses import dataclass
from datetime import datetime, timedelta


class NotAFeed(ValueError):
    """Says, in words for the Feeds page, what was found instead."""


@dataclass(frozen=True)
class Item:
    guid: str
    url: str
    title: str  # plain text
    summary: str  # HTML, not yet sanitised
    content: str  # the same
    base: str  # what links in that HTML are relative to
    author: str
    picture_url: str
    published: datetime | None


@dataclass(frozen=True)
class ParsedFeed:
    title: str
    home_url: str
    language: str
    time_to_live: timedelta | None
    items: list[Item]
