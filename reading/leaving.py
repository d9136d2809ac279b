"""Giving up a feed, without losing what was saved or opened from it."""

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from aggregator import subscriptions
from aggregator.models import Feed, Keepsake
from reading.models import Click, Mark


@transaction.atomic
def unsubscribe(feed: Feed, reader: User) -> None:
    _keep(feed, Q(reader=reader))
    subscriptions.unsubscribe(feed, reader)


@transaction.atomic
def remove_from_house(feed: Feed) -> None:
    _keep(feed, Q())
    subscriptions.remove_from_house(feed)


def _keep(feed: Feed, readers: Q) -> None:
    sources = Click.objects.all(), Mark.objects.filter(saved_at__isnull=False)
    pairs = {
        pair
        for rows in sources
        for pair in rows.filter(readers, article__entries__feed=feed).values_list("reader", "article")
    }
    kept = [Keepsake(reader_id=reader, article_id=article) for reader, article in pairs]
    Keepsake.objects.bulk_create(kept, ignore_conflicts=True)
