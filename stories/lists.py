"""A reader's lists of articles, and their unread counts. Pages and APIs both draw on these."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from django.db.models import F
from django.utils import timezone

from accounts.models import Reader, User
from aggregator.models import Article, Entry, Feed
from aggregator.models.articles import ArticleQuerySet
from reading.marks import is_read, mark_read, read_keys
from stories.muting import without_muted

MARKED_AT_ONCE = 5000  # so that the database is never held for long


def listed(
    reader: Reader,
    feeds: Collection[Feed] | None = None,
    topic: str = "",
    *,
    unread_only: bool = False,
    with_muted: bool = False,
) -> ArticleQuerySet:
    """Of all the reader's feeds, or of some. A hidden feed can be asked for by name."""
    if feeds is None:
        articles = Article.objects.listed_for(reader)
    else:
        entries = Entry.objects.filter(feed__in=feeds).values("article")
        carried = Article.objects.visible_to(reader).filter(pk__in=entries)
        articles = carried.once_among(carried)
    if topic:
        articles = articles.in_topic(topic, reader)
    if unread_only:
        articles = articles.filter(~is_read(reader))
    return articles if with_muted else without_muted(articles, reader)


def saved(reader: User) -> ArticleQuerySet:
    """Annotated with `saved_at`."""
    articles = Article.objects.visible_to(reader).filter(marks__reader=reader, marks__saved_at__isnull=False)
    return articles.annotate(saved_at=F("marks__saved_at"))


def unread_by_feed(reader: User) -> dict[int, set[str]]:
    """Twin keys, so that a count over several feeds takes each article once."""
    unread = without_muted(Article.objects.carried_for(reader), reader).exclude(
        twin_key__in=read_keys(reader)
    )
    entries = Entry.objects.filter(feed__in=Feed.objects.listed_for(reader), article__in=unread)
    keys = defaultdict(set)
    for feed, key in entries.values_list("feed", "article__twin_key"):
        keys[feed].add(key)
    return keys


def mark_all_read(reader: User, articles: ArticleQuerySet) -> tuple[int, datetime]:
    """Returns how many, and the time that `marks.undo_reading` takes."""
    ids, now = (
        list(articles.exclude(twin_key__in=read_keys(reader)).values_list("pk", flat=True)),
        timezone.now(),
    )
    for start in range(0, len(ids), MARKED_AT_ONCE):
        mark_read(reader, ids[start : start + MARKED_AT_ONCE], now)
    return len(ids), now
