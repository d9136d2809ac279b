"""What all the tallies of one reader's unread news share: they go by that reader's feeds and mutes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from django.db.models import QuerySet

from accounts.models import User
from aggregator.models import Article, Entry, Subscription
from aggregator.models.articles import ArticleQuerySet, is_current_for
from database.prepared import prepared
from stories.counting.tally import Choice, Counting, in_batches
from stories.counting.touches import Touched
from stories.listing.muting import Muted, muted_by
from stories.models import Gist


class ReaderCounting(Counting):
    reader: User

    def __init__(self, reader: User, name: str, basis: object, feeds: Mapping[int, object]) -> None:
        """`feeds` has each that counts, with whatever decides in which lists it does."""
        self.name, self.reader, self.audiences, self.basis = name, reader, [f"reader:{reader.pk}"], basis
        self.muted = muted = muted_by(reader)
        self._labels = self._labels_now()
        self.choices = {
            *(("feed", pk, str(use)) for pk, use in feeds.items()),
            *(("feed", feed, f"label {pk} {topic in muted.topics}") for pk, feed, topic in self._labels),
            *(("source", source, "") for source in muted.sources),
            *(("topic", topic, "") for topic in muted.topics),
            *(("needle", needle, "") for word in muted.words for needle in word.needles),
        }

    def articles_under(self, choices: Collection[Choice]) -> Iterable[int]:
        values = defaultdict(list)
        for kind, value, _use in choices:
            values[kind].append(value)
        yield from Entry.objects.filter(feed__in=values["feed"]).values_list("article", flat=True)
        for field in "source", "topic":
            yield from Article.objects.filter(**{f"{field}__in": values[field]}).values_list("pk", flat=True)
        if needles := tuple(values["needle"]):
            yield from Gist.objects.filter(words__has_any=needles).values_list("pk", flat=True)

    def choices_held(self) -> bool:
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
    return labelled.order_by("pk").values_list("pk", "feed", "topic")
