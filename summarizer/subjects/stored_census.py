"""Takes, stores and loads the census of subjects: one of the house's articles, and one of each reader's own.

It is retaken from the latest stored analyses, so what has been pruned drops out, and reading it is one query.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import lru_cache

import msgspec
from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone

from aggregator.models import Article
from database.prepared import prepared
from summarizer.models import Analysis, SubjectCensus
from summarizer.subjects.census import Census, Counted, Standing, census_of
from summarizer.subjects.of_article import subjects_in
from summarizer.subjects.site import Placed, SiteSubjects, placed

HOUSE_ARTICLES, READERS_ARTICLES = 15_000, 3000
FEWEST_ARTICLES = 20
PAUSE = timedelta(hours=2)  # between takings
GROWTH = 1.5  # a young site is counted sooner, once it has this many times the articles
IN_MEMORY = 16


def placed_in(analysis: Analysis, article: Article) -> list[Placed]:
    """An article's subjects, ready to be looked up in a census."""
    subjects = subjects_in(analysis.entities, analysis.keyphrases)
    return placed(subjects, analysis.attested, article.title, article.source, article.lang)


def site_subjects(reader_id: int) -> SiteSubjects:
    """The house's census and the reader's own, if they have been taken."""
    return SiteSubjects([_loaded(*each) for each in _takings(reader_id)])


@prepared
def _takings(reader_id: int) -> QuerySet[SubjectCensus, tuple[int, datetime]]:
    stored = SubjectCensus.objects.filter(Q(owner=None) | Q(owner=reader_id))
    return stored.order_by("pk").values_list("pk", "taken_at")


@lru_cache(IN_MEMORY)
def _loaded(pk: int, taken_at: datetime) -> Census:
    packed = SubjectCensus.objects.filter(pk=pk).values_list("packed", flat=True).first()
    if packed is None:  # replaced a moment ago
        return Census()
    shape = tuple[dict[str, int], dict[str, Standing], dict[str, str]]
    return Census(*msgspec.msgpack.decode(packed, type=shape))


def owners_due() -> list[int | None]:
    """Whose census is missing or behind their articles. None is the house."""
    current = Analysis.objects.filter(article__is_expired=False).values_list("article__owner")
    now_held = {owner: rest for owner, *rest in current.annotate(Count("pk"), Max("pk"))}
    taken = {each.owner_id: each for each in SubjectCensus.objects.defer("packed").order_by("pk")}
    due = [owner for owner, (count, _) in now_held.items() if owner not in taken and count >= FEWEST_ARTICLES]
    for owner, census in taken.items():
        count, newest = now_held.get(owner, (0, 0))
        has_changed = (count, newest) != (census.article_count, census.newest_analysis)
        has_grown = count >= GROWTH * census.article_count and census.article_count < _limit(owner)
        if has_changed and (has_grown or timezone.now() - census.taken_at > PAUSE):
            due.append(owner)
    return due


def take_census(owner_id: int | None = None) -> None:
    analyses = Analysis.objects.filter(article__owner=owner_id, article__is_expired=False)
    held = analyses.aggregate(article_count=Count("pk"), newest_analysis=Max("pk", default=0))
    census = census_of(_counted(owner_id))
    packed = msgspec.msgpack.encode((census.articles, census.standings, census.full_names))
    # Two workers that take it at once only repeat each other's work.
    stored = SubjectCensus.objects.create(owner_id=owner_id, packed=packed, **held)
    SubjectCensus.objects.filter(owner=owner_id, pk__lt=stored.pk).delete()


def _limit(owner_id: int | None) -> int:
    return READERS_ARTICLES if owner_id else HOUSE_ARTICLES


def _counted(owner_id: int | None) -> Iterator[Counted]:
    """The latest articles. A reprint is no second voice, and one not yet grouped is a story of its own."""
    analyses = Analysis.objects.filter(article__owner=owner_id, article__is_expired=False).order_by("-pk")
    columns = ("pk", "twin_key", "placement__story", "source", "lang", "title", "teaser")
    rows = analyses.values_list(*(f"article__{each}" for each in columns), "entities", "keyphrases")
    seen = set()
    for pk, twin_key, story, source, lang, title, teaser, entities, phrases in rows[
        : _limit(owner_id)
    ].iterator():
        if twin_key not in seen:
            seen.add(twin_key)
            yield Counted(story or -pk, source, lang, title, teaser, subjects_in(entities, phrases))
