"""What all the tallies of one reader's unread news share: they go by that reader's mutes, and by twins."""

from collections.abc import Collection

from django.db.models import QuerySet

from accounts.models import User
from aggregator.models import Article, Subscription
from aggregator.models.articles import ArticleQuerySet, is_current_for
from database.prepared import prepared
from stories.counting.tally import Counting, in_batches
from stories.counting.touches import Touched
from stories.listing.muting import Muted, muted_by


class ReaderCounting(Counting):
    reader: User

    def __init__(self, reader: User, name: str, basis: object) -> None:
        self.name, self.reader, self.audiences = name, reader, [f"reader:{reader.pk}"]
        self.muted = muted_by(reader)
        self._labels = self._labels_now()
        self.basis = basis, self.muted, self._labels

    def basis_holds(self) -> bool:
        return self._labels == self._labels_now()

    def _labels_now(self) -> list[tuple]:
        """A muted topic goes by the reader's own topics for feeds, which SQL looks up as it counts."""
        return _own_topics(self.reader) if self.muted.topics else []


def showable(articles: ArticleQuerySet, reader: User, muted: Muted) -> ArticleQuerySet:
    """Those that a list has if one of its feeds carries them."""
    return muted.taken_from(articles.filter(is_current_for(reader)), reader)


def twin_keys_of(touched: Touched) -> set[str]:
    """Those that the articles have now, and any that they had."""
    return touched.twin_keys.union(*map(_twin_keys, in_batches(touched.articles)))


@prepared
def _twin_keys(ids: Collection[int]) -> QuerySet[Article, str]:
    return Article.objects.filter(pk__in=ids).values_list("twin_key", flat=True)


@prepared
def _own_topics(reader: User) -> QuerySet[Subscription, tuple]:
    labelled = Subscription.objects.filter(reader=reader.pk).exclude(topic="")
    return labelled.order_by("pk").values_list("feed", "topic")
