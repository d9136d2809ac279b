"""Relearns popularity and the blend's weights from all readers' impressions, and stores them.

Only the house's articles count, so that nobody's private feeds steer another reader's page.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta

import numpy as np
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from database.prepared import prepared
from language import embeddings
from reading.models import Click
from recommender.arrays import Floats
from recommender.cache import BoundedCache
from recommender.models import Impression, SiteBlend
from recommender.scoring.blend import FEATURES, unpack_features, weights_from
from recommender.scoring.popularity import Outcome, Popularity, outcome_of, popularity_of
from recommender.scoring.refitting import refit

LEARN_EVERY = timedelta(hours=1)
MOST_IMPRESSIONS = 50_000
OPENED_WITHIN = timedelta(minutes=30)

_SHIPPED = weights_from({}), Popularity()
_blends: BoundedCache[int, tuple[Floats, Popularity]] = BoundedCache(1)


def current_blend() -> tuple[Floats, Popularity]:
    """The weights and the popularity that were last learned, or the shipped weights and none."""
    return next(iter(_blends.get_many(_newest(), _load).values()), _SHIPPED)


def is_due() -> bool:
    return not SiteBlend.objects.filter(at__gt=timezone.now() - LEARN_EVERY).exists()


def learn_from_impressions() -> None:
    outcomes = _outcomes()
    popularity, fitted = popularity_of(outcomes), refit(outcomes)
    stored = SiteBlend.objects.create(
        weights={} if fitted is None else dict(zip(FEATURES, fitted.tolist(), strict=True)),
        popularity=list(popularity.by_article.items()),
        leaning=popularity.leaning.tolist(),
    )
    SiteBlend.objects.filter(pk__lt=stored.pk).delete()


@prepared
def _newest() -> QuerySet[SiteBlend, int]:
    return SiteBlend.objects.order_by("-pk").values_list("pk", flat=True)[:1]


def _load(ids: list[int]) -> Iterable[tuple[int, tuple[Floats, Popularity]]]:
    for row in SiteBlend.objects.filter(pk__in=ids):
        yield row.pk, (weights_from(row.weights), Popularity(dict(row.popularity), np.array(row.leaning)))


def _outcomes() -> list[Outcome]:
    """The latest pages that were shown and what was opened on them, oldest first."""
    clicks = Click.objects.filter(reader=OuterRef("reader"), article=OuterRef("article"), is_interest=True)
    opened = Exists(clicks.filter(at__gte=OuterRef("at"), at__lt=OuterRef("at") + OPENED_WITHIN))
    latest = Impression.objects.filter(article__owner=None).order_by("-at")
    rows = latest.values_list("reader", "at", "article", opened, "features", "article__analysis__embedding")
    pages: defaultdict[tuple[int, datetime], list[tuple]] = defaultdict(list)
    for reader, at, *card in rows[:MOST_IMPRESSIONS].iterator():
        if card[2]:  # one that was imported, or never scored, has no features
            pages[reader, at].append(tuple(card))

    outcomes = []
    for (reader, _), cards in reversed(pages.items()):
        articles, were_opened, features, packed = zip(*cards, strict=True)
        table = unpack_features(features)
        if outcome := outcome_of(reader, articles, np.array(were_opened), table, embeddings.unpack(packed)):
            outcomes.append(outcome)
    return outcomes
