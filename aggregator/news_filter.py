"""Strips a page to its article."""

from dataclasses import dataclass

import trafilatura
from bs4 import UnicodeDammit
from lxml import etree

from aggregator.addresses import public_address
from aggregator.plain_text import one_line, parse_fragment
from aggregator.sanitiser import first_picture, sanitise


@dataclass(frozen=True)
class FilteredPage:
    title: str
    html: str  # sanitised
    picture_url: str
    lang: str  # as the page declares it


def decode_page(body: bytes, charset: str | None) -> str:
    return UnicodeDammit(body, [charset] if charset else [], is_html=True).unicode_markup or ""


def filter_page(html: str, url: str) -> FilteredPage:
    page = parse_fragment(html)
    article = trafilatura.extract(
        html,
        url=url,
        output_format="html",
        favor_precision=True,
        include_comments=False,
        include_images=True,
        include_links=True,
    )
    body = parse_fragment((article or "").replace("<graphic ", "<img "))
    for heading in body.iter("h1"):
        heading.tag = "template"
    safe = sanitise(etree.tostring(body, encoding="unicode", method="html"), url)
    return FilteredPage(
        title=one_line(page.xpath("string(//h1)") or page.xpath("string(//title)"), 500),
        html=safe,
        picture_url=public_address(page.xpath("string(//meta[@property='og:image']/@content)"), url)
        or first_picture(safe),
        lang=page.xpath("string(//@lang)"),
    )
