"""Finds the next page of an article that is spread over several, and joins them. Plain data, no database."""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto
from html import escape, unescape
from itertools import chain, dropwhile
from urllib.parse import parse_qsl, urldefrag, urlsplit

from aggregator.addresses import TRACKING_PARAMETER, article_key, public_address
from aggregator.markup.plain_text import parse_fragment
from aggregator.news_filter.blocks import HEADINGS, letters_of
from aggregator.news_filter.document import Element, markup_of, parse_page, text_of

MOST_PAGES = 10
# Model-written: what addresses and pagers call a page.
PAGE_WORD = r"(?:pg|page?|pag(?:ina|ed|e_?(?:no|num|number|index))|seite|str|strona|sayfa|sida|sivu|halaman)"
EXTENSION = re.compile(r"(\.(s?html?|php|aspx?|jsp))?/?$", re.I)
ELSEWHERE = re.compile(
    r"comment|repl(y|ies)|discuss|(next|prev\w*|older|newer)[ _-]?(post|article|story)", re.I
)
PAGE_COUNTER = re.compile(rf"\W*(?:{PAGE_WORD}s?|página|страница)\W*\d+(\s*\D{{1,4}}\s*\d+)?\W*", re.I)
NEXT_PAGE_WORDS = (
    "next page|nächste seite|page suivante|página siguiente|próxima página|pagina successiva|volgende pagina"
    "|następna strona|следующая страница|下一[页頁]|次のページへ?|다음 페이지"
)
NEXT_PAGE = re.compile(rf"\W*({NEXT_PAGE_WORDS})(\W*|: .*)", re.I)
NEXT_PAGE_IN_MARKUP = re.compile(rf">(?!<)\s*+(?:{NEXT_PAGE_WORDS})", re.I)
HREF = re.compile(r'href="([^"]*)"')
LONGEST_LABEL, LONGEST_PAGER = 25, 100  # characters
MOST_LINKS_TRIED = 200


class Kinship(Enum):
    """How an address differs from an article's."""

    PAGE = auto()  # by a number that it calls a page's: /post?page=2
    NUMBER = auto()  # by a bare number, as another post of the same name might: /post-2
    SUCCESSOR = auto()  # by 2 in place of 1, as the next article might: /news/2


def kinship(first: str, other: str, number: int) -> Kinship | None:
    """How `other` could be that page of the article at `first`, or None if it cannot."""
    one, two = urlsplit(first), urlsplit(other)
    if one.netloc.removeprefix("www.") != two.netloc.removeprefix("www."):
        return None
    stem, longer = (EXTENSION.sub("", each.path, count=1) for each in (one, two))
    before, after = _parameters(one.query), _parameters(two.query)
    if stem == longer:
        added = after - before
        if len(added) != 1:
            return None
        name, value = added.pop()
        if value != str(number) or ELSEWHERE.search(name) or before - after - {(name, "1")}:
            return None
        if re.fullmatch(PAGE_WORD, name, re.I):
            return Kinship.PAGE
        return Kinship.SUCCESSOR if before - after else Kinship.NUMBER if len(name) <= 2 else None
    marked = re.fullmatch(rf"(.+?)[/_,.-]{{1,2}}({PAGE_WORD}|p)?[/_,-]?0?{number}", longer, re.I)
    if not marked or not after <= before or (before - after and not stem):
        return None
    if marked[1] in (stem, one.path):
        return Kinship.PAGE if marked[2] else Kinship.NUMBER
    if stem == longer.removesuffix(str(number)) + "1":
        return Kinship.PAGE if marked[2] else Kinship.SUCCESSOR
    return None


def link_to_page(html: str, base: str, first: str, number: int) -> str:
    """Where a page says that the article at `first` has its page of that number. Empty if it does not.

    `html` must be as lxml writes it.
    """
    kin = _kin_in(html, base, first, number)
    # Some pagers count their addresses from 0, so that their third page has the address of others' second.
    from_zero = _kin_in(html, base, first, number - 1) if f"page={number - 1}" in html else {}
    if not (kin or from_zero or NEXT_PAGE_IN_MARKUP.search(html)):  # as on most pages
        return ""
    links: defaultdict[str, list[Element]] = defaultdict(list)
    for link in parse_page(html).iter("a", "link"):
        links[link.get("href", "")].append(link)
    found = chain(
        (href for href in from_zero if _is_continuation(links[href], Kinship.NUMBER, number)),
        (href for href, kind in kin.items() if _is_continuation(links[href], kind, number)),
        (href for href, same in links.items() if _is_called_next_page(same, base, first)),
    )
    return next((urldefrag(public_address(href, base)).url for href in found), "")


def joined(pages: Sequence[str], addresses: Sequence[str], title: str) -> str:
    """Pages of sanitised HTML as one, without their pagers or what each repeats at its top and its foot."""
    own, headline = {article_key(address) for address in addresses}, letters_of(title)
    seen, parts = set[str](), list[str]()

    def is_repeat(block: Element) -> bool:
        is_headline = block.tag in HEADINGS and headline and _content(block).startswith(headline)
        return bool(parts and is_headline) or _content(block) in seen

    for html in pages:
        body = parse_fragment(html).find("body")
        blocks = [block for block in body if not _is_pager(block, own) or (block.tail or "").strip()]
        blocks = list(dropwhile(is_repeat, reversed(list(dropwhile(is_repeat, blocks)))))[::-1]
        seen |= set(map(_content, blocks)) - {""}
        parts += [escape(body.text or ""), *(markup_of(each) + escape(each.tail or "") for each in blocks)]
    return "".join(parts)


def _kin_in(html: str, base: str, first: str, number: int) -> dict[str, Kinship]:
    """The links that could be to that page by their address. They are found without parsing the page."""
    digits, alone = str(number), re.compile(rf"(?:^|\D0?){number}(?!\w)")
    numbered = [href for href in dict.fromkeys(HREF.findall(html)) if digits in href and alone.search(href)]
    endings = [href for href in numbered if re.search(rf"{number}([/.]\D*)?($|[?&#])", href)]
    addresses = {href: public_address(href, base) for href in map(unescape, endings[:MOST_LINKS_TRIED])}
    return {href: kind for href, url in addresses.items() if url and (kind := kinship(first, url, number))}


def _is_called_next_page(links: Sequence[Element], base: str, first: str) -> bool:
    """Whether a link to another page of the site, at whatever address, says that it is the next one."""
    named = [link for link in links if link.get("href") and NEXT_PAGE.fullmatch(text_of(link))]
    if not named or any(ELSEWHERE.search(_surroundings(link)) for link in named):
        return False
    url = public_address(named[0].get("href"), base)
    is_elsewhere = urlsplit(url).netloc != urlsplit(first).netloc or ELSEWHERE.search(named[0].get("href"))
    return not is_elsewhere and article_key(url) != article_key(base)


def _parameters(query: str) -> set[tuple[str, str]]:
    return {pair for pair in parse_qsl(query) if not TRACKING_PARAMETER.fullmatch(pair[0])}


def _is_continuation(links: Sequence[Element], kind: Kinship, number: int) -> bool:
    """Whether a page's links to one address are a pager's, and not for the comments or the next article."""
    anchors = [link for link in links if link.tag == "a"]
    pagers = [anchor for anchor in anchors if not ELSEWHERE.search(_surroundings(anchor))]
    if anchors and not pagers:
        return False
    labels = [text_of(anchor) for anchor in pagers]
    is_numbered = any(re.fullmatch(rf"\D{{0,10}}{number}\D{{0,2}}", label) for label in labels)
    is_next = any("next" in link.get("rel", "").lower().split() for link in links)
    if kind is Kinship.PAGE:
        return is_next or bool(pagers)
    # A link to another post is labelled with its headline.
    is_plain = not labels or min(map(len, labels)) <= LONGEST_LABEL
    return is_numbered or (kind is Kinship.NUMBER and is_next and is_plain)


def _surroundings(anchor: Element) -> str:
    """What a link and the boxes close around it are called."""
    boxes = [box for box in (anchor, *anchor.iterancestors()) if box.tag not in ("article", "body", "html")]
    names = (f"{box.get('id', '')} {box.get('class', '')}" for box in boxes[:5])
    return " ".join([text_of(anchor), anchor.get("href").partition("#")[2], *names])


def _is_pager(block: Element, own: set[str]) -> bool:
    text = text_of(block)
    links = [link for link in block.iter("a") if "#" not in link.get("href", "#")]
    turns = [link for link in links if article_key(link.get("href")) in own]
    is_sentence = text.endswith((".", "。")) and 2 * sum(len(text_of(link)) for link in turns) < len(text)
    is_pager = bool(turns) and not is_sentence and len(text) <= LONGEST_PAGER and block.find(".//img") is None
    is_own_number = block.tag == "ul" and text.isdecimal()  # all that the filter leaves of a list of links
    return is_pager or is_own_number or (block.tag in ("p", "div") and bool(PAGE_COUNTER.fullmatch(text)))


def _content(block: Element) -> str:
    pictures = block.xpath("descendant-or-self::img/@src")
    return letters_of(text_of(block) + (block.tail or "")) + "".join(pictures)
