"""Deleting an account, with all that was stored or learned for it."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from accounts.roles import deactivate
from aggregator.models import HOUSE, Article, Entry, Feed, Keepsake, SiteRule, Subscription
from pipeline.pruning import delete_in_batches, delete_leftovers
from reading.models import Mark
from recommender.models import SiteBlend


def erase(reader: User) -> None:
    """Raises ValidationError for the last admin of a site with other readers.

    It commits in small steps. If it is cut short, the account is left deactivated, and can be erased again.
    """
    deactivate(reader, for_deletion=True)
    was_learned_from = reader.clicks.exists() or reader.impressions.exists()
    for rows in (reader.impressions.all(), reader.clicks.all(), reader.marks.all(), reader.pasted.all()):
        delete_in_batches(rows)
    Keepsake.objects.filter(reader=reader).delete()
    delete_in_batches(_feeds_of_nobody_else(reader), batch=1)
    is_kept = Exists(Keepsake.objects.filter(article=OuterRef("pk")))
    delete_in_batches(Article.objects.exclude(scope=HOUSE).filter(~is_kept, pasted_by=None, entries=None))

    scopes = {HOUSE, *(f"feed:{pk}" for pk in Feed.objects.values_list("pk", flat=True))}
    scopes |= {f"reader:{pk}" for pk in User.objects.exclude(pk=reader.pk).values_list("pk", flat=True)}
    gone = set(SiteRule.objects.values_list("scope", flat=True)) - scopes
    delete_in_batches(SiteRule.objects.filter(scope__in=gone))
    delete_leftovers()
    if was_learned_from:
        SiteBlend.objects.all().delete()  # the pipeline fits another, to the readers who remain
    reader.delete()


def _feeds_of_nobody_else(reader: User) -> QuerySet[Feed]:
    """A feed that was given up has no record of whose it was, so any that nobody has a stake in goes too."""
    subscribed = Subscription.objects.filter(feed=OuterRef("pk"), is_own=True)
    is_marked = Exists(Mark.objects.filter(article=OuterRef("article")))
    at_stake = Entry.objects.filter(Q(article__scope=HOUSE) | is_marked, feed=OuterRef("pk"))
    return Feed.objects.filter(
        ~Exists(subscribed.exclude(reader=reader)),
        Exists(subscribed.filter(reader=reader)) | ~Exists(at_stake),
        is_house=False,
    )
