"""Matches a query in SQL: its words in the database's full-text index, and its fields beside it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import Exists, F, Lookup, OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL

from accounts.models import Reader
from aggregator.feeds.shelf import feed_names
from aggregator.models import Feed, Site
from aggregator.models.articles import ArticleQuerySet, entries_in
from database.prepared import prepared
from reading.tags import has_tag
from stories.about.matcher import sought
from stories.about.store import is_about
from stories.models import SearchText
from stories.search.fields import About, Author, Lang, Source, Tag
from stories.search.index import GAP, spaced
from stories.search.parts import InHeadline, Term
from stories.search.query import Query
from stories.search.tree import (
    EVERYTHING,
    NOTHING,
    AllOf,
    AnyOf,
    Node,
    Not,
    all_of,
    any_of,
    conjuncts,
    leaves,
    rewritten,
)


def matching(articles: ArticleQuerySet, query: Query, reader: Reader) -> ArticleQuerySet:
    """Narrows `articles` to the query's matches, latest arrival first, which is the index's own order.

    The `reader` gives `source:` its names and `tag:` its tags. What they may see is for the caller to limit.
    """
    return _with_words(*_split(articles, query, reader))


def latest_matches(
    articles: ArticleQuerySet, query: Query, reader: Reader, most: int, before: int | None = None
) -> dict[int, str]:
    """The ids and languages of the first of `matching`. Quickest where `articles` is `remembered`."""
    articles, words = _split(articles, query, reader)
    return dict(_latest(words, before, articles=articles, most=most))


@prepared
def _latest(words: str, before: int | None, *, articles: ArticleQuerySet, most: int) -> QuerySet[Any, tuple]:
    found = _with_words(articles.filter(pk__lt=before) if before else articles, words)
    return found.values_list("pk", "lang")[:most]


def _split(articles: ArticleQuerySet, query: Query, reader: Reader) -> tuple[ArticleQuerySet, str]:
    """The articles that pass what the index cannot settle, and what to ask of the index, if anything."""
    if query.root == NOTHING:
        return articles.none(), ""
    # The index finds the candidates, and settles whatever has only terms. The rest is tested on each.
    candidates = rewritten(query.condition, _as_far_as_indexed)
    text, is_negative = ("", True) if candidates in (EVERYTHING, NOTHING) else _syntax().of(candidates)
    rest = all_of(each for each in conjuncts(query.condition) if is_negative or not _has_only_terms(each))
    if rest != EVERYTHING:
        articles = articles.filter(_Conditions(query, reader).of(rest))
    return articles, "" if is_negative else text


def _with_words(articles: ArticleQuerySet, words: str) -> ArticleQuerySet:
    if not words:
        return articles.order_by("-pk")
    if connection.vendor == "sqlite":
        return articles.filter(sqlite_index__query=words).order_by("-sqlite_index__article")
    return articles.filter(_HasWords(F("search_text__head"), words), search_text__isnull=False).order_by(
        "-pk"
    )


def _as_far_as_indexed(leaf: Node, is_wanted: bool) -> Node:
    """Stands in for a leaf, so that the tree matches no less than it did."""
    if isinstance(leaf, Term):
        return leaf
    if not is_wanted:
        return NOTHING
    return any_of(term for term, _gap in leaf.terms) if isinstance(leaf, InHeadline) else EVERYTHING


def _has_only_terms(node: Node) -> bool:
    return all(isinstance(leaf, Term) for leaf, _is_wanted in leaves(node))


@dataclass(frozen=True)
class _Conditions:
    query: Query
    reader: Reader

    def of(self, node: Node) -> Q:
        if _has_only_terms(node):
            text, is_negative = _syntax().of(node)
            found = Q(pk__in=RawSQL(_syntax().ids, [text]))
            return ~found if is_negative else found
        match node:
            case AllOf(nodes) | AnyOf(nodes):
                # One look in the index for all the branch's words.
                join, connector = (all_of, Q.AND) if isinstance(node, AllOf) else (any_of, Q.OR)
                words = list(filter(_has_only_terms, nodes))
                parts = [*([join(words)] if words else []), *(each for each in nodes if each not in words)]
                return Q(*map(self.of, parts), _connector=connector)
            case Not(excluded):
                return ~self.of(excluded)
            case InHeadline():
                return Q(
                    Exists(SearchText.objects.filter(_HasInHeadline(F("head"), node), pk=OuterRef("pk")))
                )
            case About(keyword):
                return is_about(sought(keyword, self.query.read))
            case Author():
                return Q(author__regex=node.pattern)
            case Lang():
                return Q(lang=node.code)
            case Source():
                return self._is_from(node)
        assert isinstance(node, Tag)
        return has_tag(self.reader, node.value)

    def _is_from(self, source: Source) -> Q:
        entries = entries_in(Feed.objects.visible_to(self.reader))
        named = [pk for pk, name in self._feed_names.items() if source.is_in(name)]
        credited = Q(feed__in=named) | (~Q(publisher="") & Q(publisher__regex=source.pattern))
        found = Q(Exists(entries.filter(credited))) | Q(~Exists(entries), source__regex=source.pattern)
        if source.address_pattern:
            found |= Q(url__regex=source.address_pattern)
        if source.domain_start:
            found |= Q(site__in=Site.objects.filter(domain__startswith=source.domain_start))
        return found

    @cached_property
    def _feed_names(self) -> Mapping[int, str]:
        return feed_names(self.reader)


class _OnTheRow(Lookup):
    """Takes any column of a `SearchText`, and tests others, under the alias that the table has."""

    prepare_rhs = False

    def column(self, compiler: Any, name: str) -> str:
        return f"{compiler.quote_name_unless_alias(self.lhs.alias)}.{name}"


class _HasWords(_OnTheRow):
    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return f"{self.column(compiler, 'words')} @@ to_tsquery('simple', %s)", [self.rhs]


class _HasInHeadline(_OnTheRow):
    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        place = "instr" if connection.vendor == "sqlite" else "strpos"
        cases, params = "", list[str]()
        for term, gap in self.rhs.terms:
            text = self.column(compiler, "head" if gap == GAP else "body")
            cases += f"WHEN {place}({text}, %s) BETWEEN 1 AND {place}({text}, %s) THEN 1 "
            params += [term.needle, spaced([gap])]
        return f"CASE {cases}ELSE 0 END = 1", params


@dataclass(frozen=True)
class _Syntax:
    """How a database spells a full-text query. Keys hold only letters and digits, so none needs escaping."""

    key: str
    prefix: str
    then: str
    both: str
    either: str
    but_not: str
    ids: str

    def of(self, node: Node) -> tuple[str, bool]:
        """A tree of terms, and whether it is what does *not* match: FTS5 can only exclude from something."""
        if isinstance(node, Term):
            return self.then.join(map(self.key.format, node.keys)) + self.prefix * node.is_prefix, False
        if isinstance(node, Not):
            text, is_negative = self.of(node.node)
            return text, not is_negative
        assert isinstance(node, AllOf | AnyOf)
        spelled = list(map(self.of, node.nodes))
        wanted = [text for text, is_negative in spelled if not is_negative]
        unwanted = [text for text, is_negative in spelled if is_negative]
        if isinstance(node, AllOf):
            return (self._without(wanted, unwanted), False) if wanted else (self._any(unwanted), True)
        return (self._without(unwanted, wanted), True) if unwanted else (self._any(wanted), False)

    def _without(self, wanted: list[str], unwanted: list[str]) -> str:
        return f"({self.both.join(wanted)}{self.but_not + self._any(unwanted) if unwanted else ''})"

    def _any(self, texts: list[str]) -> str:
        return f"({self.either.join(texts)})"


_FTS5 = _Syntax(
    key='"{}"',
    prefix="*",
    then=" + ",
    both=" AND ",
    either=" OR ",
    but_not=" NOT ",
    ids="SELECT rowid FROM stories_fts WHERE stories_fts MATCH %s",
)
_TSQUERY = _Syntax(
    key="'{}'",
    prefix=":*",
    then=" <-> ",
    both=" & ",
    either=" | ",
    but_not=" & !",
    ids="SELECT article_id FROM stories_searchtext WHERE words @@ to_tsquery('simple', %s)",
)


def _syntax() -> _Syntax:
    return _FTS5 if connection.vendor == "sqlite" else _TSQUERY
