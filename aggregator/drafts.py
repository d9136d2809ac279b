"""What a feed's item says about its article, before the page is read."""

import re
from dataclasses import dataclass, field, replace

from aggregator import google_news
from aggregator.feed_parser import Item
from aggregator.plain_text import one_line, plain_text
from aggregator.sanitiser import first_picture, sanitise
from language.detection import detect_language

TEASER_LENGTH = 300
MOST_ENCLOSURES = 5
# In characters. Content that comes beside a separate, shorter summary is more likely to be whole.
WHOLE_TEXT, WHOLE_TEXT_BESIDE_SUMMARY = 1800, 700
BROKEN_OFF = re.compile(
    r"(…|\.\.\.|»|→)\W*$|\[(…|\.\.\.)\]|(read|continue) (more|reading|the (full|rest))", re.I
)


@dataclass(frozen=True)
class Draft:
    title: str
    teaser: str
    html: str
    picture_url: str
    lang: str
    is_whole: bool
    publisher: str = ""
    related: list[dict[str, str]] = field(default_factory=list)


def draft_of(item: Item, declared_language: str) -> Draft:
    if not google_news.is_its_link(item.url):
        return _draft(item, declared_language)
    bare = replace(item, title=google_news.headline(item), summary="", content="")
    return replace(
        _draft(bare, declared_language), publisher=item.publisher, related=google_news.related(item)
    )


def _draft(item: Item, declared_language: str) -> Draft:
    html = sanitise(max(item.content, item.summary, key=len), item.base)
    text, summary = plain_text(html), plain_text(item.summary)
    title = one_line(item.title, 500) or one_line(text, 90) or one_line(item.url, 500) or "…"
    teaser = one_line(summary or text, TEASER_LENGTH)
    enough = WHOLE_TEXT_BESIDE_SUMMARY if 0 < 2 * len(summary) < len(text) else WHOLE_TEXT
    return Draft(
        title=title,
        teaser="" if teaser == title else teaser,
        html=html,
        picture_url=item.picture_url or first_picture(html),
        lang=detect_language(f"{title}\n{text[:500]}", declared_language),
        is_whole=len(text) >= enough and not BROKEN_OFF.search(text[-200:]),
    )


def enclosures_of(item: Item) -> list[dict[str, str]]:
    kinds = {url: media_type.lower().partition("/")[0] for url, media_type in item.enclosures if url}
    return [{"url": url, "kind": kind} for url, kind in kinds.items() if kind in ("audio", "video")][
        :MOST_ENCLOSURES
    ]
