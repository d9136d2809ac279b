"""A reader's lists of articles. Pages and APIs both draw on these."""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, nullcontext
from typing import Literal

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Reader, User
from aggregator.models import Article, Feed
from aggregator.models.articles import ArticleQuerySet, ids_if_small, is_carried_by, own_labels
from aggregator.models.feeds import FeedQuerySet
from database.prepared import remembered
from reading.marks import is_unread, mark_read, marks_on
from reading.models import Mark
from stories.listing.languages import ticked_by
from stories.listing.muting import Muted, muted_by

MARKED_AT_ONCE = 5000  # so that the database is never held for long

Languages = Literal["all", "ticked", "others"]  # all three are the same for a reader who ticked none


def listed(
    reader: Reader,
    feeds: Collection[Feed] | None = None,
    topic: str = "",
    *,
    unread_only: bool = False,
    with_muted: bool = False,
    languages: Languages = "all",
) -> ArticleQuerySet:
    """The articles of all the reader's feeds, or of the given `feeds`, which may include hidden ones."""
    feed_ids = None if feeds is None else frozenset(feed.pk for feed in feeds)
    return _listed(
        reader,
        feed_ids,
        small_feeds=ids_if_small(_chosen_feeds(reader, feed_ids)),
        topic=topic,
        labels=tuple(own_labels(reader)) if topic else (),
        muted=Muted() if with_muted else muted_by(reader),
        ticked=() if languages == "all" else tuple(ticked_by(reader)),
        in_others=languages == "others",
        unread_only=unread_only,
    )


@remembered
def _chosen_feeds(reader: Reader, ids: frozenset[int] | None) -> FeedQuerySet:
    if ids is None:
        return Feed.objects.listed_for(reader)
    return Feed.objects.visible_to(reader).filter(pk__in=ids)


@remembered
def _listed(
    reader: Reader,
    feed_ids: frozenset[int] | None,
    *,
    small_feeds: tuple[int, ...] | None,
    topic: str,
    labels: tuple[str, ...],
    muted: Muted,
    ticked: tuple[str, ...],
    in_others: bool,
    unread_only: bool,
) -> ArticleQuerySet:
    wanted = Article.objects.filter(is_carried_by(_chosen_feeds(reader, feed_ids), reader))
    wanted = muted.taken_from(wanted.in_topic(topic, reader, labels) if topic else wanted, reader)
    if ticked:
        wanted = wanted.exclude(lang__in=ticked) if in_others else wanted.filter(lang__in=ticked)
    # Twins are dropped last, so that a later one shows when the first is muted or under another topic.
    articles = wanted.filter(is_unread(reader)) if unread_only else wanted
    return articles.once_among(wanted).starting_from(small_feeds)


def saved(reader: User) -> ArticleQuerySet:
    """The reader's saved articles, annotated with `saved_at`."""
    articles = Article.objects.visible_to(reader).filter(marks__reader=reader, marks__saved_at__isnull=False)
    return articles.annotate(saved_at=F("marks__saved_at"))


def mark_all_read(
    reader: User,
    articles: ArticleQuerySet,
    around_each_batch: Callable[[QuerySet[Mark]], AbstractContextManager] = nullcontext,
) -> int:
    """Marks the unread ones among `articles` read, in batches, and returns how many there were."""
    ids, now = list(articles.filter(is_unread(reader)).values_list("pk", flat=True)), timezone.now()
    for start in range(0, len(ids), MARKED_AT_ONCE):
        batch = ids[start : start + MARKED_AT_ONCE]
        with around_each_batch(marks_on(reader, batch)):
            mark_read(reader, batch, now)
    return len(ids)
