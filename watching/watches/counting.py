"""Counts the cards that each of a reader's watches has under Unread."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from django.db.models import F, QuerySet

from accounts.models import User
from aggregator.models import Article, Feed
from aggregator.models.articles import ArticleQuerySet
from database.prepared import prepared
from stories.counting.cards import CardCounting, Listed, columns_for, unread_cards
from stories.counting.tally import in_batches, totals_of
from stories.listing.languages import read_by
from stories.listing.membership import Membership
from watching.models.watches import Hit, Watch
from watching.watches.listing import articles_of, feeds_watched, is_asked_afresh, watches_of


def counted_watches(reader: User) -> list[tuple[Watch, int]]:
    """`watches_of`, each with its unread count."""
    watches = watches_of(reader)
    counts = _tallied(reader, watches) | _searched(reader, watches)
    return [(each, counts[each.pk]) for each in watches]


def unread_counts(reader: User, watches: Sequence[Watch]) -> dict[int, int]:
    """How many cards each watch's list has under Unread, by its id."""
    counts = _tallied(reader, watches_of(reader)) | _searched(reader, watches)
    return {each.pk: counts[each.pk] for each in watches}


def of_watch(watch_id: int) -> str:
    """The name of its list in a tally, and the audience of its hits' touches."""
    return f"watch:{watch_id}"


class Reach:
    """The feeds in which each of some watches finds articles."""

    def __init__(self, reader: User, watches: Sequence[Watch]) -> None:
        self._has_source = {each.pk: bool(each.source) for each in watches}
        self._feeds = {each: set(_feed_ids(reader, has_source=each)) for each in {*self._has_source.values()}}
        self.watch_ids = sorted(self._has_source)
        self.basis = sorted(self._has_source.items())
        self.feeds = {  # each with the kinds of watch that look in it
            pk: sorted(kind for kind, feeds in self._feeds.items() if pk in feeds)
            for pk in set().union(*self._feeds.values())
        }

    def hits(self, carried: Sequence[tuple[int, int]]) -> Iterator[list[str]]:
        """Takes pairs of an article and a feed, and gives the lists of the watches that found each."""
        found = defaultdict(list)
        for batch in in_batches({pk for pk, _feed in carried} if self.watch_ids else ()):
            for pk, watch in _hits(batch, self.watch_ids):
                found[pk].append(watch)
        for pk, feed in carried:
            yield [
                of_watch(watch) for watch in found.get(pk, ()) if feed in self._feeds[self._has_source[watch]]
            ]


def _tallied(reader: User, watches: Sequence[Watch]) -> dict[int, int]:
    """One tally has those that go by their hits. Pass all the reader's, or it would be counted afresh."""
    stored = [each for each in watches if not is_asked_afresh(each)]
    totals = totals_of(_Watches(reader, Reach(reader, stored))) if stored else Counter()
    return {each.pk: totals[of_watch(each.pk)] for each in stored}


def _searched(reader: User, watches: Sequence[Watch]) -> dict[int, int]:
    counts = {}
    for watch in filter(is_asked_afresh, watches):
        found = Membership(reader).with_story(articles_of(watch)).order_by("-published", "-pk")
        reports = ((*row, [of_watch(watch.pk)]) for row in found.values_list(*columns_for(reader)))
        counts[watch.pk] = len(unread_cards(reports, read_by(reader)))
    return counts


class _Watches(CardCounting):
    def __init__(self, reader: User, reach: Reach) -> None:
        super().__init__(reader, "watches", reach.basis, reach.feeds)
        self._reach = reach
        self.audiences = [*self.audiences, *map(of_watch, reach.watch_ids)]

    def candidates(self) -> ArticleQuerySet:
        return Article.objects.filter(
            pk__in=Hit.objects.filter(watch__in=self._reach.watch_ids).values("article")
        )

    def listed(self, rows: list[tuple]) -> list[Listed]:
        hits = self._reach.hits([(row[0], row[-1]) for row in rows])
        return [(*row[:-1], names) for row, names in zip(rows, hits, strict=True) if names]


@prepared
def _hits(article_ids: Collection[int], watch_ids: Collection[int]) -> QuerySet[Hit, tuple]:
    # With the sum, the database starts from the articles, and not from all that the watches ever found.
    hits = Hit.objects.alias(whose=F("watch") + 0).filter(article__in=article_ids, whose__in=watch_ids)
    return hits.filter(still_matches=True).values_list("article", "watch")


@prepared
def _feed_ids(reader: User, *, has_source: bool) -> QuerySet[Feed, int]:
    return feeds_watched(reader, has_source).values_list("pk", flat=True)
