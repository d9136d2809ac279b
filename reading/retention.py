"""Keeps the articles that a reader cares about, when those expire or their feed is removed.

A `Keepsake` row lets one reader go on seeing one such article.
"""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from aggregator.feeds.subscriptions import leave_to_address_holders
from aggregator.models import Article, Feed, Keepsake
from reading.models import Click, Highlight, Mark, Playback, Reprieve, Tagging

Pair = tuple[int, int]  # a reader's id and an article's

IS_VALUED = Q(saved_at__isnull=False) | ~Q(feedback=Mark.Feedback.NONE) | Q(kept_unread=True)


def worth_keeping(articles: QuerySet[Article]) -> set[Pair]:
    """Each reader paired with the articles that they did more with than mark them read."""
    # Twins share their read state, so one that stays for the reader would turn unread without this one.
    twins = Article.objects.filter(twin_key=OuterRef("article__twin_key")).exclude(pk=OuterRef("article"))
    valued = Mark.objects.filter(IS_VALUED, article=OuterRef("pk"), reader=OuterRef(OuterRef("reader")))
    tagged = Tagging.objects.filter(article=OuterRef("pk"), tag__reader=OuterRef(OuterRef("reader")))
    noted = Highlight.objects.filter(article=OuterRef("pk"), reader=OuterRef(OuterRef("reader")))
    is_kept = Exists(valued) | Exists(tagged) | Exists(noted)
    staying = twins.filter(Q(owner=OuterRef("reader"), is_expired=False) | is_kept)
    is_read_for_a_twin = Q(Exists(staying), read_at__isnull=False)
    followed = articles.filter(followed__is_refused=False, followed__follow__stopped_at=None)
    return {*followed.values_list("followed__reader", "pk")} | {
        pair
        for rows in (
            Click.objects.all(),
            Playback.objects.all(),
            Highlight.objects.all(),
            Tagging.objects.annotate(reader=F("tag__reader")),
            Mark.objects.filter(IS_VALUED | is_read_for_a_twin),
            Reprieve.objects.all(),  # last, as one may be taking the place of a row above
        )
        for pair in rows.filter(article__in=articles).values_list("reader", "article")
    }


def keep(pairs: Iterable[Pair]) -> None:
    Keepsake.objects.bulk_create(
        [Keepsake(reader_id=reader, article_id=article) for reader, article in pairs], ignore_conflicts=True
    )


@transaction.atomic
def remove_feed(feed: Feed) -> None:
    """Remove a feed from its owner, or a house feed from everyone. Each keeps what is `worth_keeping`."""
    keep(worth_keeping(Article.objects.filter(entries__feed=feed)))
    Feed.objects.filter(pk=feed.pk).update(removed_at=timezone.now())
    if feed.is_house:
        leave_to_address_holders(feed)
