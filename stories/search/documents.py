"""Matches queries in memory, as `matching` does in SQL, so that many can be tried on a few new articles.

Build each article's `Document` once. Index the queries by their `required_keys`, look up the document's
`keys`, and test only those queries, and the few that have no keys, with `matches`.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from aggregator.models import Article, Entry
from reading.tags import key_of
from stories.about.matcher import UNREAD_CAPITALS, sought
from stories.search.fields import About, Author, Lang, Source, Tag
from stories.search.index import GAP, spaced
from stories.search.parts import InHeadline, Term
from stories.search.query import SHORTEST_PREFIX, Query
from stories.search.tree import AllOf, AnyOf, Node, holds

# A prefix is looked up by its start. Word forms share their first four characters, so they need the longer.
STARTS = (SHORTEST_PREFIX, SHORTEST_PREFIX + 4)
_ABOUT, _LANG = "about:", "lang:"


@dataclass(frozen=True)
class Document:
    """All that a query can ask of an article, whoever reads it."""

    head: str = ""
    body: str = ""
    gist: str = ""
    lang: str = ""
    author: str = ""
    source: str = ""
    url: str = ""
    domain: str = ""
    entries: tuple[tuple[int, str], ...] = ()  # each feed's id, and the publisher that it credits

    @cached_property
    def keys(self) -> frozenset[str]:
        words = {*self.head.split(), *self.body.split()}
        starts = {f"{word[:length]}*" for word in words for length in STARTS if len(word) >= length}
        return frozenset({*words, *starts, *_about_keys(self.gist), _LANG + self.lang})


def documents_of(ids: Collection[int]) -> dict[int, Document]:
    """The articles' documents by id, in two queries."""
    entries = defaultdict(list)
    listed = Entry.objects.filter(article__in=ids).order_by("pk")
    for pk, feed, publisher in listed.values_list("article", "feed", "publisher"):
        entries[pk].append((feed, publisher))
    stored = ("search_text__head", "search_text__body", "gist__words")
    rows = Article.objects.filter(pk__in=ids).values_list(
        "pk", *stored, "lang", "author", "source", "url", "site__domain"
    )
    return {
        pk: Document(
            head or "", body or "", gist or "", lang, author, source, url, domain, tuple(entries[pk])
        )
        for pk, head, body, gist, lang, author, source, url, domain in rows
    }


def matches(
    query: Query, document: Document, feed_names: Mapping[int, str] | None = None, tags: Collection[str] = ()
) -> bool:
    """Whether `matching` would find the article.

    A query that `uses(Source)` needs the reader's `shelf.feed_names`, and one that `uses(Tag)` the
    names of their tags on the article.
    """

    def test(leaf: Node) -> bool:
        match leaf:
            case Term():
                is_possible = _lookup_key(leaf) in document.keys
                return is_possible and (leaf.needle in document.head or leaf.needle in document.body)
            case InHeadline(terms):
                return any(_is_in_headline(term, gap, document) for term, gap in terms)
            case About(keyword):
                return sought(keyword, query.read).is_in(document.gist)
            case Author():
                return leaf.is_in(document.author)
            case Lang():
                return leaf.code == document.lang
            case Source():
                return _is_from(leaf, document, feed_names or {})
        return isinstance(leaf, Tag) and key_of(leaf.value) in map(key_of, tags)

    return holds(query.condition, test)


def required_keys(query: Query) -> frozenset[str] | None:
    """Keys of which every matching document has at least one, or None if there are no such keys."""

    def keys_of(node: Node) -> frozenset[str] | None:
        match node:
            case AllOf(nodes):
                return max(
                    (keys for keys in map(keys_of, nodes) if keys is not None), key=_rarity, default=None
                )
            case AnyOf(nodes):
                found = [keys for keys in map(keys_of, nodes) if keys is not None]
                return frozenset().union(*found) if len(found) == len(nodes) else None
            case Term():
                return frozenset({_lookup_key(node)})
            case InHeadline(terms):
                return frozenset(_lookup_key(term) for term, _gap in terms)
            case About(keyword):
                return frozenset(_longest(_about_keys(each)) for each in sought(keyword, query.read).needles)
            case Lang():
                return frozenset({_LANG + node.code})
        return None

    return keys_of(query.condition)


def _lookup_key(term: Term) -> str:
    if whole := term.keys[:-1] if term.is_prefix else term.keys:
        return _longest(whole)
    start = term.keys[0]
    return f"{start[: max(length for length in STARTS if length <= len(start))]}*"


def _about_keys(gist: str) -> list[str]:
    return [_ABOUT + word for word in gist.replace(UNREAD_CAPITALS, " ").split()]


def _longest(keys: Iterable[str]) -> str:
    return max(keys, key=len)


def _rarity(keys: frozenset[str]) -> float:
    """A guess: longer words are rarer, and a language is commoner than any."""
    lengths = (0 if key.startswith(_LANG) else len(key.removeprefix(_ABOUT)) for key in keys)
    return min(lengths, default=float("inf"))


def _is_in_headline(term: Term, gap: str, document: Document) -> bool:
    text = document.head if gap == GAP else document.body
    return 0 <= text.find(term.needle) <= text.find(spaced([gap]))


def _is_from(source: Source, document: Document, feed_names: Mapping[int, str]) -> bool:
    names = [
        name for feed, credit in document.entries if feed in feed_names for name in (feed_names[feed], credit)
    ]
    return (
        any(map(source.is_in, names or [document.source]))
        or bool(source.address_pattern and re.search(source.address_pattern, document.url))
        or bool(source.domain_start and document.domain.startswith(source.domain_start))
    )
