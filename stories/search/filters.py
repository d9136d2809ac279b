"""Search filters: by source, topic, date, and read or saved state."""

from datetime import date, datetime, time

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import Reader
from aggregator.models import Article, Entry
from aggregator.models.articles import ArticleQuerySet, own_labels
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
    articles = Article.objects.visible_to(reader)
    if source:
        articles = articles.filter(Exists(Entry.objects.filter(article=OuterRef("pk"), feed=source)))
    if topic:
        articles = articles.in_topic(topic, reader, own_labels(reader))
    if since:
        articles = articles.filter(published__gte=_moment(since, time.min))
    if until:
        articles = articles.filter(published__lte=_moment(until, time.max))
    if state:
        articles = articles.filter(
            {"read": is_read(reader), "unread": ~is_read(reader), "saved": is_saved(reader)}[state]
        )
    return articles


def _moment(day: date, at: time) -> datetime:
    # The first and last years can overflow on the way to UTC.
    return timezone.make_aware(datetime.combine(min(max(day, date(2, 1, 1)), date(9998, 1, 1)), at))
