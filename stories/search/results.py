"""A search's results: the latest matches, best first, with the redundant ones folded."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache, partial
from itertools import chain
from statistics import fmean
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import Reader
from aggregator.models import Article
from aggregator.models.articles import ArticleQuerySet, articles_with
from database.prepared import prepared
from stories.search.concept_analysis import redundant
from stories.search.index import FORMS, GAP, forms_in, own_words, spaced
from stories.search.languages import exact_matches, with_languages
from stories.search.matching import latest_matches, matching
from stories.search.parts import Part, Term
from stories.search.query import Query, words_of
from stories.search.tree import AllOf, AnyOf, Node
from summarizer.terms.vector import unpack

# Matches are ranked and folded this many at a time, so a search costs the same however large the archive.
POOL = 120  # fewer than `USES_SEEN`, so that the exact matches can serve as the first pool
HALF_FRESH = timedelta(days=14)
INFLECTED, LOOSE, ABSENT = 1, 2, 1000  # how far such a match is from an exact one
LEAST_RELEVANCE = 0.1


@dataclass
class Result:
    article: Article
    folded: list[Article] = field(default_factory=list)


@dataclass(frozen=True)
class Results:
    best_first: list[Result]
    older_than: int | None  # the `before` of the next pool, if there is one
    query: Query  # with the languages that it was widened in

    def next_page(self, before: int, end: int) -> tuple[int, int] | None:
        """Where the page after one that stops at `end` starts: its pool's `before`, and an offset in it."""
        if end < len(self.best_first):
            return before, end
        return (self.older_than, 0) if self.older_than else None


def search(articles: ArticleQuerySet, query: Query, reader: Reader, before: int | None = None) -> Results:
    """Ranks and folds one *pool* of the matches among `articles`: the latest with ids below `before`.

    The caller limits `articles` to those that the reader may see.
    """
    exact = exact_matches(articles, query, reader)
    query = with_languages(query, articles, reader, exact)
    widened = query.languages.union(*query.own_languages.values()) if query.uses(Part) else frozenset()
    ids = list(latest_matches(articles, query, reader, POOL + 1, before) if widened or before else exact)
    rows = _pool(ids[:POOL])
    if before:  # an address can have several rows, and an earlier pool may have shown one
        same_address = articles.filter(pk__gte=before, url_key__in=[row.url_key for row in rows])
        seen = set(matching(same_address, query, reader).values_list("url_key", flat=True))
        rows = [row for row in rows if row.url_key not in seen]
    newest = max((row.published for row in rows), default=None)

    sought = cache(partial(_sought, query))

    def rank(row: Any) -> tuple[int, float, int]:
        # A field can match an article that is not indexed yet.
        head, body, lang = row.search_text__head or "", row.search_text__body or "", row.lang
        title_forms = spaced(forms_in(row.title, lang)) if lang in widened else ""
        distance, relevance = _fit(query.root, partial(sought, lang, FORMS in body), title_forms, head, body)
        return distance, -relevance / (1 + float((newest - row.published) / HALF_FRESH)), -row.pk

    rows.sort(key=rank)
    # An article with no terms yet stands for itself alone.
    covered_by = redundant(
        [set(unpack(row.analysis__terms or b"")["id"].tolist()) or {-row.pk} for row in rows]
    )
    loaded = {article.pk: article for article in articles_with([row.pk for row in rows])}
    results: dict[str, Result] = {}
    for position, row in enumerate(rows):
        keeper = rows[covered_by.get(position, position)]
        if row.pk in loaded and keeper.pk in loaded:
            result = results.setdefault(keeper.twin_key, Result(loaded[keeper.pk]))
            if all(shown.url_key != loaded[row.pk].url_key for shown in (result.article, *result.folded)):
                result.folded.append(loaded[row.pk])
    return Results(list(results.values()), ids[POOL - 1] if len(ids) > POOL else None, query)


@prepared
def _pool(ids: Collection[int]) -> QuerySet[Article, Any]:
    columns = ("pk", "url_key", "twin_key", "published", "title", "lang")
    indexed = ("search_text__head", "search_text__body", "analysis__terms")
    return Article.objects.filter(pk__in=ids).values_list(*columns, *indexed, named=True)


class _Sought(NamedTuple):
    """A part's terms, as they stand in a row of the index."""

    exact: list[str]
    inflected: list[str]  # or with other accents
    loose: list[list[str]]
    counted: list[str]  # those that a row has once for each use of the word


def _sought(query: Query, lang: str, has_forms: bool, leaf: Node) -> _Sought | None:
    def spelled(terms: Iterable[Term]) -> list[str]:
        return sorted({term.needle for term in terms})

    if not (part := words_of(leaf)):
        return None
    languages = query.languages_of(part) & {lang}
    return _Sought(
        exact=spelled(part.exact(has_forms)),
        inflected=spelled([*part.respelled(has_forms), *part.inflected(languages)]),
        loose=list(map(spelled, part.loose(languages))),
        counted=spelled([*part.exact(has_forms=False), *part.inflected(languages)]),
    )


def _fit(
    root: Node, sought: Callable[[Node], _Sought | None], title_forms: str, head: str, body: str
) -> tuple[int, float]:
    """How far an article's words are from those typed, and its relevance.

    Both come from the article alone: index-wide statistics would let private feeds steer them.
    """
    title, length = head.partition(GAP)[0] + title_forms, own_words(body).count(" ")

    def relevance(term: str) -> float:
        count = body.count(term)
        return LEAST_RELEVANCE + (term in title) + 0.5 * (term in head) + count / (count + 1 + length / 300)

    def has_any(terms: list[str]) -> bool:
        return any(term in head or term in body for term in terms)

    def fit(node: Node) -> tuple[int, float]:
        if isinstance(node, AllOf):
            fits = list(map(fit, node.nodes))
            return sum(distance for distance, _ in fits), sum(total for _, total in fits)
        if isinstance(node, AnyOf):  # as near as the nearest, and the better for each that it has
            fits = [each for each in map(fit, node.nodes) if each[0] < ABSENT]
            return min((distance for distance, _ in fits), default=ABSENT), sum(total for _, total in fits)
        if not (part := sought(node)):
            return 0, 0.0
        if (is_exact := has_any(part.exact)) or has_any(part.inflected):
            return 0 if is_exact else INFLECTED, max(map(relevance, part.counted))
        if part.loose and all(map(has_any, part.loose)):
            return LOOSE, fmean(map(relevance, set(chain(*part.loose))))
        return ABSENT if isinstance(node, Part) else 0, 0.0  # `about:` also matches by an alias

    distance, total = fit(root)
    return distance, max(total, LEAST_RELEVANCE)  # so that with no words, the latest come first
