"""Makes the articles that ranking scores from their rows in the database.

Each is cached under its whole row, so it cannot go stale, and readers who have the same row share it.
"""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce

from accounts.models import User
from aggregator.models import Article, own_label
from aggregator.models.articles import ArticleQuerySet
from database.prepared import prepared
from recommender.cache import BoundedCache
from recommender.pool.articles import Content, PoolArticle
from recommender.topics.stored_models import Classifiers, with_labels
from summarizer.models import Analysis
from summarizer.terms.vector import unpack

CACHED_ARTICLES = 8000  # about 5 KB each


class Row(NamedTuple):
    """The facts about an article that can change, or differ between readers."""

    article_id: int
    analysis_id: int
    lang: str
    published: datetime
    source: str
    story: int
    label: str
    gist: str | None  # a later article can explain a surname in it


Key = tuple[tuple, int | None]  # a `Row`, and the id of its language's topic model

_articles: BoundedCache[Key, PoolArticle] = BoundedCache(CACHED_ARTICLES)


def rows_of(articles: ArticleQuerySet, reader: User, *more: Any) -> QuerySet[Article, tuple]:
    """A `Row`, and any `more` columns, for each that has been analysed. They must have their `story_key`."""
    own = F("story_key"), Coalesce(own_label(reader), "topic"), "gist__words"
    analysed = articles.filter(analysis__isnull=False)
    return analysed.values_list("pk", "analysis", "lang", "published", "source", *own, *more)


def articles_from(rows: Iterable[tuple], classifiers: Classifiers) -> list[PoolArticle]:
    """In their order, without any whose analysis was replaced just now."""
    keys = [(row, classifiers.ids.get(row[2])) for row in rows]
    found = _articles.get_many(keys, lambda missing: _made(missing, classifiers))
    return [article for key in keys if (article := found.get(key))]


def contents_of(article_ids: Collection[int]) -> dict[int, Content]:
    """By article, for those that have been analysed."""
    return {pk: _content("", *columns) for pk, _analysis, *columns in _analyses(article_ids)}


def _made(keys: Sequence[Key], classifiers: Classifiers) -> Iterable[tuple[Key, PoolArticle]]:
    stored = {analysis: columns for _pk, analysis, *columns in _analyses([row[0] for row, _ in keys])}
    rows = {key: row for key in keys if (row := Row(*key[0])).analysis_id in stored}
    contents = [_content(row.gist or "", *stored[row.analysis_id]) for row in rows.values()]
    posteriors = classifiers.posteriors(
        [row.lang for row in rows.values()], [each.terms for each in contents]
    )
    topics = with_labels(posteriors, [row.label for row in rows.values()])
    for (key, row), content, of_row in zip(rows.items(), contents, topics, strict=True):
        facts = row._asdict()
        del facts["gist"]
        yield key, PoolArticle(**facts, content=content, topics=of_row)


def _content(gist: str, terms: bytes, english: bytes, other: bytes, lang: str, title: str) -> Content:
    return Content(unpack(terms), bytes(english), gist, bytes(other), lang, title)


@prepared
def _analyses(article_ids: Collection[int]) -> QuerySet[Analysis, tuple]:
    columns = ("terms", "embedding", "multilingual_embedding", "article__lang", "article__title")
    return Analysis.objects.filter(article__in=article_ids).values_list("article", "pk", *columns)
