"""Deletes old articles that nobody opened or saved, so that the database levels off."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from aggregator.models import Article, Entry, Feed, Site, Subscription
from reading.models import Click, Mark
from stories.models import Story

BATCH = 200


def prune() -> None:
    if not settings.PNFS_KEEP_DAYS:
        return
    # By arrival, so that a new feed's backlog gets its full time.
    cutoff = timezone.now() - timedelta(days=settings.PNFS_KEEP_DAYS)
    valued = Mark.objects.filter(Q(saved_at__isnull=False) | ~Q(feedback=0), article=OuterRef("pk"))
    opened = Click.objects.filter(article=OuterRef("pk"))
    # Were the first copy to go alone, a later one would surface as new and unread.
    has_newer_twin = Exists(Article.objects.filter(twin_key=OuterRef("twin_key"), first_seen__gte=cutoff))
    delete_in_batches(
        Article.objects.filter(~Exists(valued), ~Exists(opened), ~has_newer_twin, first_seen__lt=cutoff)
    )

    subscribed = Subscription.objects.filter(feed=OuterRef("pk"), is_own=True)
    has_articles = Exists(Entry.objects.filter(feed=OuterRef("pk"), article__isnull=False))
    # One that is being subscribed to just now is due just now.
    given_up = Q(due_at=None) | Q(due_at__lt=cutoff)
    delete_in_batches(
        Feed.objects.filter(given_up, ~Exists(subscribed), ~has_articles, is_house=False), batch=1
    )
    delete_leftovers()


def delete_leftovers() -> None:
    delete_in_batches(Story.objects.filter(placements=None, merged_into=None))
    delete_in_batches(
        Site.objects.filter(feeds=None, articles=None, claimed_by=None, cooldown_until__lt=timezone.now())
    )


def delete_in_batches(rows: QuerySet, batch: int = BATCH) -> None:
    """Each batch is locked and then tested again, so an article that is saved meanwhile stays."""
    ids = list(rows.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), batch):
        chosen = ids[start : start + batch]
        with transaction.atomic():
            list(
                rows.model._base_manager.filter(pk__in=chosen)
                .order_by("pk")
                .select_for_update()
                .values_list("pk")
            )
            rows.filter(pk__in=chosen).delete()
