"""Counts the cards that each of a reader's watches has under Unread."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from django.db.models import F

from accounts.models import User
from aggregator.models import Article, Feed
from aggregator.models.articles import ArticleQuerySet
from stories.counting.cards import CardCounting, Listed, columns_for, unread_cards
from stories.counting.tally import totals_of
from stories.listing.folding import Report
from stories.listing.languages import read_by
from stories.listing.membership import Membership
from watching.models.watches import Hit, Watch
from watching.watches.listing import articles_of, is_asked_afresh, is_carried_for_watch, watches_of


def counted_watches(reader: User) -> list[tuple[Watch, int]]:
    """`watches_of`, each with its unread count."""
    counts = _counts(reader, watches := watches_of(reader))
    return [(each, counts[each.pk]) for each in watches]


def unread_counts(reader: User, watches: Sequence[Watch]) -> dict[int, int]:
    """How many cards each watch's list has under Unread, by its id."""
    counts = _counts(reader, watches_of(reader), watches)
    return {each.pk: counts[each.pk] for each in watches}


def hits_among(
    reader: User, watches: Sequence[Watch], articles: ArticleQuerySet, *columns: object
) -> Iterator[tuple]:
    """A row of `columns` and the watch's id for each hit that is in a feed which the watch looks at."""
    for has_source in {bool(each.source) for each in watches}:
        wanted = {each.pk for each in watches if bool(each.source) == has_source}
        # With the sum, the database starts from the articles, and not from all that a watch ever found.
        found = articles.annotate(watch=F("hits__watch") + 0, matches=F("hits__still_matches"))
        found = found.filter(is_carried_for_watch(reader, has_source), watch__in=wanted, matches=True)
        yield from found.values_list(*columns, "watch")


def basis_of(reader: User, watches: Sequence[Watch]) -> object:
    """What `hits_among` depends on besides the hits and the articles."""
    feeds = [Feed.objects.listed_for(reader)] * bool(watches)
    feeds += [Feed.objects.visible_to(reader)] * any(each.source for each in watches)
    ids = [sorted(each.values_list("pk", flat=True)) for each in feeds]
    return sorted((each.pk, bool(each.source)) for each in watches), ids


def _counts(reader: User, watches: Sequence[Watch], wanted: Sequence[Watch] | None = None) -> Counter[int]:
    """One tally has all that go by their hits. The others are searches, and only the `wanted` are run."""
    counts = Counter[int]()
    if stored := [each for each in watches if not is_asked_afresh(each)]:
        counts.update({int(name): count for name, count in totals_of(_Watches(reader, stored)).items()})
    if searches := [each for each in (watches if wanted is None else wanted) if is_asked_afresh(each)]:
        membership, languages = Membership(reader), read_by(reader)
        for watch in searches:
            found = membership.with_story(articles_of(watch)).order_by("-published", "-pk")
            rows = found.values_list(*columns_for(reader))
            reports = ((Report(*report), twin_key, ["found"]) for *report, twin_key in rows)
            counts[watch.pk] = len(unread_cards(reports, languages))
    return counts


class _Watches(CardCounting):
    def __init__(self, reader: User, watches: Sequence[Watch]) -> None:
        super().__init__(reader, "watches")
        self._watches = watches
        self.audiences = [*self.audiences, *(f"watch:{each.pk}" for each in watches)]

    def basis(self) -> object:
        return super().basis(), basis_of(self.reader, self._watches)

    def candidates(self) -> ArticleQuerySet:
        return Article.objects.filter(pk__in=Hit.objects.filter(watch__in=self._watches).values("article"))

    def listed(self, unmuted: ArticleQuerySet) -> Iterable[Listed]:
        for *report, twin_key, watch in hits_among(
            self.reader, self._watches, unmuted, *columns_for(self.reader)
        ):
            yield Report(*report), twin_key, [str(watch)]
