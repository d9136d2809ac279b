"""Deleting an account, with all that was stored or learned for it."""

from django.db.models import OuterRef
from django.db.models.functions import Coalesce

from accounts.models import User
from accounts.roles import deactivate
from aggregator.articles.change_log import changing_articles, note_changed
from aggregator.models import Article, Entry, Keepsake
from pipeline.upkeep.pruning import delete_in_batches, delete_leftovers
from reading.models import Tagging
from recommender.models import SiteBlend
from stories.counting.tally import forget_counts_of


def erase(reader: User) -> None:
    """Delete a reader. Raises ValidationError for the last admin of a site with other readers.

    It commits in small steps. If it is cut short, the account is left deactivated, and can be erased again.
    """
    deactivate(reader, for_deletion=True)
    was_learned_from = reader.clicks.exists() or reader.impressions.exists()
    kept = reader.highlights.all(), Tagging.objects.filter(tag__reader=reader)
    for rows in (reader.impressions.all(), reader.clicks.all(), reader.marks.all(), *kept):
        delete_in_batches(rows)
    Keepsake.objects.filter(reader=reader).delete()
    delete_in_batches(reader.feeds.all(), batch=1)
    _pass_on_what_others_hold(reader)
    delete_in_batches(Article.objects.filter(owner=reader))
    delete_leftovers()
    if was_learned_from:
        SiteBlend.objects.all().delete()  # the pipeline fits another, to the readers who remain
    reader_id = reader.pk
    reader.delete()
    forget_counts_of(reader_id)


@changing_articles()
def _pass_on_what_others_hold(reader: User) -> None:
    """Give a new owner to articles that others still have, from when the reader's feed was a house feed."""
    keeper = Keepsake.objects.filter(article=OuterRef("pk")).values("reader")[:1]
    subscriber = Entry.objects.filter(article=OuterRef("pk")).values("feed__owner")[:1]
    note_changed(Article.objects.filter(owner=reader).values_list("pk", flat=True))
    Article.objects.filter(owner=reader).update(owner=Coalesce(keeper, subscriber, "owner"))
