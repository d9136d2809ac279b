"""Reads subscription lists."""

import re
from dataclasses import dataclass
from typing import IO

import listparser
from bs4 import UnicodeDammit
from django.utils.translation import gettext as _

from aggregator.addresses import domain_of, typed_address
from aggregator.fetcher import MEGABYTE
from aggregator.plain_text import one_line

OPML_SIZE_LIMIT = 5 * MEGABYTE


class NotOpml(ValueError):
    """Says, in words for a reader, why the file cannot be used."""


@dataclass(frozen=True)
class Outline:
    url: str
    title: str = ""
    folders: tuple[str, ...] = ()  # outermost first

    def __str__(self) -> str:
        """A name that gives away no secret in the address."""
        address = typed_address(self.url)
        return (
            self.title
            if self.title and "://" not in self.title
            else domain_of(address) or one_line(self.url, 20)
        )


def read_opml_file(file: IO[bytes]) -> list[Outline]:
    content = file.read(OPML_SIZE_LIMIT + 1)
    if len(content) > OPML_SIZE_LIMIT:
        raise NotOpml(_("The file is larger than the limit of %g MB.") % (OPML_SIZE_LIMIT / MEGABYTE))
    text = UnicodeDammit(content, user_encodings=["utf-8"]).unicode_markup or ""
    # As character references, since listparser takes no encoding.
    feeds = listparser.parse(re.sub(r"<\?xml.*?>", "", text).encode("ascii", "xmlcharrefreplace")).feeds
    if not feeds:
        raise NotOpml(_("The file lists no feeds. It should be OPML, as other readers export it."))
    return [
        Outline(feed.url, one_line(feed.title, 300), tuple(feed.categories[-1] if feed.categories else ()))
        for feed in feeds
    ]
