"""Lets old articles expire, so that the database levels off.

When an article expires never depends on what any reader did with it, or lists would give that away. After
that it is deleted, or exists only for the readers who keep it.
"""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Exists, F, OuterRef, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from aggregator.articles.change_log import changing_articles, note_changed
from aggregator.models import Article, Entry, Feed, Keepsake, Sample, Site
from reading.models import Delivery, Filing, Mark
from reading.retention import keep, worth_keeping
from recommender.models import Impression
from stories.models import Correction, Story
from watching.following.reports import settle_follows
from watching.models.following import FollowedReport

BATCH = 200
NEWEST_KEPT = 30  # of each feed, however old: a slow feed is never empty


def prune() -> None:
    settle_follows()
    if not settings.PNFS_KEEP_DAYS:
        return
    cutoff = timezone.now() - timedelta(days=settings.PNFS_KEEP_DAYS)
    delete_in_batches(Feed.objects.filter(removed_at__lt=cutoff), batch=1)
    _in_batches(_past_their_time(cutoff), Article.objects.all(), _expire)
    _in_batches(_with_other_keepers_now(), Article.objects.all(), _leave_to_keepers)
    delete_leftovers()


def delete_leftovers() -> None:
    delete_in_batches(
        Story.objects.filter(placements=None, merged_into=None, made_from=None, corrections=None)
    )
    unused = Site.objects.filter(feeds=None, articles=None, claimed_by=None)
    delete_in_batches(unused.exclude(cooldowns__until__gt=timezone.now()))


def delete_in_batches(rows: QuerySet, batch: int = BATCH) -> None:
    _in_batches(rows.values_list("pk", flat=True), rows, QuerySet.delete, batch)


def _past_their_time(cutoff: datetime) -> list[int]:
    """The articles to expire. It goes by arrival, so that a new feed's old items get their full time."""
    current = Article.objects.filter(is_expired=False)
    place = Window(RowNumber(), partition_by="feed", order_by=["-article__published", "-article"])
    ranked = Entry.objects.filter(article__is_expired=False).alias(place=place)
    newest = set(ranked.filter(place__lte=NEWEST_KEPT).values_list("article", flat=True))
    old = current.filter(first_seen__lt=cutoff)
    rows = list(old.values_list("pk", "twin_key", "owner"))
    # Twins go together. Were the first to go alone, a later one would surface as new and unread.
    recent = current.filter(first_seen__gte=cutoff, twin_key__in=old.values("twin_key"))
    staying = {
        *recent.values_list("twin_key", "owner"),
        *((key, owner) for pk, key, owner in rows if pk in newest),
    }
    return [pk for pk, key, owner in rows if staying.isdisjoint([(key, owner), (key, None)])]


def _with_other_keepers_now() -> set[int]:
    """The kept articles that someone has since let go of, or saved at the last moment."""
    expired, keepsakes = Article.objects.filter(is_expired=True), Keepsake.objects.all()
    keeperless = expired.filter(~Exists(keepsakes.filter(article=OuterRef("pk"))))
    wanted = worth_keeping(Article.objects.filter(pk__in=keepsakes.values("article")))
    changed = wanted ^ set(keepsakes.values_list("reader", "article"))
    return {article for _, article in changed} | set(keeperless.values_list("pk", flat=True))


def _expire(articles: QuerySet[Article]) -> None:
    articles.update(is_expired=True)
    _leave_to_keepers(articles)


def _leave_to_keepers(articles: QuerySet[Article]) -> None:
    """Delete the expired articles that nobody keeps, and from the rest the traces of all other readers."""
    # An article's lock holds back new rows, but not a save that changes a mark which is there already.
    list(Mark.objects.filter(article__in=articles).order_by("article").select_for_update().values_list("pk"))
    pairs, expired = worth_keeping(articles), articles.filter(is_expired=True)
    expired.exclude(pk__in={article for _, article in pairs}).delete()
    Keepsake.objects.filter(article__in=articles).delete()
    keep(pairs)
    is_kept = Exists(Keepsake.objects.filter(article=OuterRef("article"), reader=OuterRef("reader")))
    for model in (Mark, Delivery, Impression, Correction, FollowedReport):
        model.objects.filter(~is_kept, article__in=expired).delete()
    Filing.objects.alias(reader=F("app__reader")).filter(~is_kept, article__in=expired).delete()
    Sample.objects.filter(article__in=expired).delete()


def _in_batches(
    ids: Iterable[int], rows: QuerySet, do: Callable[[QuerySet], object], batch: int = BATCH
) -> None:
    """Call `do` on each batch. It is locked first, so that an article which is saved meanwhile stays."""
    ordered = sorted(ids)
    for start in range(0, len(ordered), batch):
        chosen = ordered[start : start + batch]
        with changing_articles():
            locked = rows.model._base_manager.filter(pk__in=chosen).order_by("pk").select_for_update()
            list(locked.values_list("pk"))
            if path := {Article: "pk__in", Feed: "entries__feed__in"}.get(rows.model):
                note_changed(Article.objects.filter(**{path: chosen}).values_list("pk", flat=True))
            do(rows.filter(pk__in=chosen))
