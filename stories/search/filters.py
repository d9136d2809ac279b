"""Search filters: by source, topic, date, and read or saved state."""

from datetime import date, datetime, time

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import Reader
from aggregator.models import Article, Entry
from aggregator.models.articles import ArticleQuerySet, own_labels
from database.prepared import remembered
from reading.marks import is_read, is_saved


def narrowed(
    reader: Reader,
    source: int | None = None,
    topic: str = "",
    since: date | None = None,
    until: date | None = None,
    state: str = "",
) -> ArticleQuerySet:
    """The visible articles that pass the filters. `source` is a feed's id; dates are local and inclusive."""
    start = _moment(since, time.min) if since else None
    end = _moment(until, time.max) if until else None
    return _narrowed(reader, source, topic, tuple(own_labels(reader)) if topic else (), start, end, state)


@remembered
def _narrowed(
    reader: Reader,
    source: int | None,
    topic: str,
    labels: tuple[str, ...],
    start: datetime | None,
    end: datetime | None,
    state: str,
) -> ArticleQuerySet:
    articles = Article.objects.visible_to(reader)
    if source:
        articles = articles.filter(Exists(Entry.objects.filter(article=OuterRef("pk"), feed=source)))
    if topic:
        articles = articles.in_topic(topic, reader, labels)
    if start:
        articles = articles.filter(published__gte=start)
    if end:
        articles = articles.filter(published__lte=end)
    if state:
        articles = articles.filter(
            {"read": is_read(reader), "unread": ~is_read(reader), "saved": is_saved(reader)}[state]
        )
    return articles


def _moment(day: date, at: time) -> datetime:
    # The first and last years can overflow on the way to UTC.
    return timezone.make_aware(datetime.combine(min(max(day, date(2, 1, 1)), date(9998, 1, 1)), at))
