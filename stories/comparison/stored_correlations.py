"""Builds, stores and loads word correlations. Each build is an *edition*.

The house has its own. While the house has few articles, so does any reader who has more.
"""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from functools import lru_cache

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from aggregator.models import Article
from database.prepared import prepared
from stories.comparison import correlations
from stories.comparison.fuzzy_similarity import Correlations
from stories.models import Statements, WordCorrelations
from stories.statements.packing import running_terms

FEWEST_ARTICLES, MOST_ARTICLES = 100, 3000
MOST_TERMS = 150  # from the start of each
MAX_AGE = timedelta(days=1)
GROWTH = 2  # a young site's correlations are rebuilt sooner, once it has this many times the articles
EDITIONS_IN_MEMORY = 3

Edition = datetime | None  # an edition is known by when it was built; None if there is none yet


def edition_for(articles: Iterable[Article]) -> Edition:
    """Picks the house's edition or that of the articles' owner, whichever was built from more articles."""
    return next(iter(_best_edition({article.owner_id for article in articles if article.owner_id})), None)


@prepared
def _best_edition(owners: Collection[int]) -> QuerySet[WordCorrelations, datetime]:
    editions = WordCorrelations.objects.filter(Q(owner=None) | Q(owner__in=owners))
    return editions.order_by("-article_count", "-pk").values_list("built_at", flat=True)[:1]


@lru_cache(EDITIONS_IN_MEMORY)
def correlations_of(edition: Edition) -> Correlations:
    stored = WordCorrelations.objects.filter(built_at=edition).first() if edition else None
    return correlations.from_bytes(bytes(stored.arrays)) if stored else {}


def owners_due() -> list[int | None]:
    """Whose correlations are missing, a day old, or far behind their articles. None is the house."""
    counts: dict[int | None, int] = {None: _recent(None).count()}
    if counts[None] < MOST_ARTICLES:
        private = Statements.objects.filter(article__owner__isnull=False, article__is_expired=False)
        by_owner = private.values_list("article__owner").annotate(count=Count("pk"))
        counts |= {owner: min(count, MOST_ARTICLES) for owner, count in by_owner if count > counts[None]}
    fresh = WordCorrelations.objects.filter(built_at__gt=timezone.now() - MAX_AGE).order_by("pk")
    counted: dict[int | None, int] = dict(fresh.values_list("owner", "article_count"))
    return [
        owner for owner in counts if counts[owner] >= max(FEWEST_ARTICLES, GROWTH * counted.get(owner, 0))
    ]


def rebuild(owner_id: int | None = None) -> None:
    packed = list(_recent(owner_id).values_list("packed", flat=True))
    texts = [running_terms(each)[:MOST_TERMS] for each in dict.fromkeys(map(bytes, packed))]
    arrays = correlations.to_bytes(correlations.correlate(texts))
    # Two workers that rebuild at once only repeat each other's work.
    stored = WordCorrelations.objects.create(owner_id=owner_id, arrays=arrays, article_count=len(packed))
    outdated = Q(owner=owner_id) | Q(owner__isnull=False, built_at__lt=stored.built_at - 2 * MAX_AGE)
    WordCorrelations.objects.filter(outdated, pk__lt=stored.pk).delete()


def _recent(owner_id: int | None) -> QuerySet[Statements]:
    statements = Statements.objects.filter(article__owner=owner_id, article__is_expired=False)
    return statements.order_by("-pk")[:MOST_ARTICLES]
