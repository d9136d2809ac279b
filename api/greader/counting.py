"""Counts the unread items that one app has in each feed and under each watch."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Subquery

from aggregator.models import Article, Feed
from aggregator.models.articles import is_current_for
from api.greader.filing.store import Kind, Syncs
from api.greader.library import Library
from reading.marks import is_marked_read, is_read
from reading.models import Filing
from reading.paging import as_microseconds
from stories.counting.blocks import Counts, Lines
from stories.counting.cards import twin_keys_of
from stories.counting.tally import Counting, ask, in_batches, in_order
from stories.counting.touches import Touched
from stories.listing.muting import what_is_muted, without_muted
from watching.models.watches import Watch
from watching.watches.counting import basis_of, hits_among


class Unread(NamedTuple):
    """By a feed's stream id, or by `of_watch`."""

    counts: dict[str, int]
    newest: dict[str, int]  # arrival, in microseconds


def of_watch(watch_id: int) -> str:
    return f"watch:{watch_id}"


def unread_in(library: Library, watches: Sequence[Watch]) -> Unread:
    """The unread of `library.current`. A pick counts in no feed. The `watches` must go by their hits."""
    unsettled = library.unsettled()

    def settled(counts: Counts) -> Unread:
        for batch in in_batches(unsettled):
            counts.replace(batch, {})
        return Unread(counts.totals, counts.newest())

    return ask(_Items(library, watches), settled)


class _Items(Counting):
    """Its keys are articles' ids. It follows what `Library.current` and `Labels.has` say in SQL."""

    def __init__(self, library: Library, watches: Sequence[Watch]) -> None:
        self._library, self._app, self._watches = library, library.app, watches
        self._feeds = {item.feed.pk: stream for stream, item in library.feeds.items()}
        self.name, self.reader = f"app:{library.app.pk}", library.reader
        self.audiences = [self.name, f"reader:{library.reader.pk}", *(of_watch(each.pk) for each in watches)]

    def basis(self) -> object:
        reader = self._library.reader
        return self._app.syncs, sorted(self._feeds), what_is_muted(reader), basis_of(reader, self._watches)

    def every_key(self) -> Iterable[int]:
        articles = Article.objects.known_to_be_in(Feed.objects.filter(pk__in=list(self._feeds)))
        return in_order(articles.filter(~is_marked_read(self.reader)), "pk")

    def keys_for(self, touched: Touched) -> set[int]:
        keys = set(touched.articles)
        for batch in in_batches(twin_keys_of(touched)):
            twins = Article.objects.filter(twin_key__in=batch).values_list("pk", self._filing("item"))
            keys.update(pk for row in twins for pk in row if pk)
        return keys

    def lines_of(self, keys: list[int]) -> Lines:
        reader, folded = self._library.reader, self._folded_into(keys)
        wanted = Article.objects.filter(pk__in=[*keys, *folded])
        twins = without_muted(Article.objects.filter(twin_key__in=wanted.values("twin_key")), reader)
        rows = twins.filter(is_current_for(reader), ~is_read(reader)).order_by("pk", "entries__pk")
        first_twins = {}
        for twin_key, *row in rows.values_list(
            "twin_key", "entries__feed", "pk", "first_seen", self._filing("kind")
        ):
            if row[0] in self._feeds:
                first_twins.setdefault(twin_key, row)

        by_twin, by_item = defaultdict(set), defaultdict(set)
        first_hits = {}
        for pk, twin_key, watch in hits_among(reader, self._watches, twins.order_by("pk"), "pk", "twin_key"):
            by_twin[twin_key].add(of_watch(watch))
            if first_hits.setdefault((watch, twin_key), pk) == pk and pk in folded:
                by_item[folded[pk].item].add(of_watch(watch))

        folds_stories = self._app.syncs == Syncs.STORIES
        with_read_report = {each.item for each in folded.values() if each.is_read and folds_stories}
        lines = {}
        for twin_key, (feed, pk, first_seen, kind) in first_twins.items():
            if pk not in with_read_report and not (folds_stories and kind == Kind.FOLDED):
                streams = [self._feeds[feed]] * (kind != Kind.PICK) + sorted(by_twin[twin_key] | by_item[pk])
                lines[pk] = streams, as_microseconds(first_seen)
        return {pk: line for pk, line in lines.items() if line[0]}

    def _filing(self, column: str) -> Subquery:
        return Subquery(self._app.filings.filter(article=OuterRef("pk")).values(column))

    def _folded_into(self, items: Collection[int]) -> dict[int, "_Fold"]:
        """By the id of the report."""
        is_report_read = Exists(Article.objects.filter(is_read(self.reader), pk=OuterRef("article")))
        # With the sum, the database starts from the items, and not from all of the app's folds.
        filings = Filing.objects.alias(whose=F("app") + 0).filter(
            item__in=items, whose=self._app.pk, kind=Kind.FOLDED
        )
        return {pk: _Fold(*fold) for pk, *fold in filings.values_list("article", "item", is_report_read)}


class _Fold(NamedTuple):
    item: int
    is_read: bool
