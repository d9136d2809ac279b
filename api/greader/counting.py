"""Counts the unread items that one app has in each feed and under each watch."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery

from accounts.models import AppPassword, User
from aggregator.models import Article, Feed
from aggregator.models.articles import ArticleQuerySet
from api.greader.filing.store import Kind, Syncs
from api.greader.library import Library
from database.prepared import prepared
from reading.marks import is_marked_read, is_read
from reading.models import Filing
from reading.paging import as_microseconds
from stories.counting.blocks import Counts, Lines
from stories.counting.readers import ReaderCounting, showable, twin_keys_of
from stories.counting.tally import ask, in_batches, in_order
from stories.counting.touches import Touched
from stories.listing.muting import Muted
from watching.models.watches import Watch
from watching.watches.counting import Reach, of_watch


class Unread(NamedTuple):
    """By a feed's stream id, or by `of_watch`."""

    counts: Counter[str]
    newest: dict[str, int]  # arrival, in microseconds


def unread_in(library: Library, watches: Sequence[Watch]) -> Unread:
    """The unread of `library.current`. A pick counts in no feed. The `watches` must go by their hits."""
    if library.is_picks_only:
        return Unread(Counter(), {})
    unsettled = library.unsettled()

    def of_the_settled(counts: Counts) -> Unread:
        for batch in in_batches(unsettled):
            counts.replace(batch, {})
        return Unread(counts.totals, counts.newest())

    return ask(_Items(library, Reach(library.reader, watches)), of_the_settled)


def covered_among(library: Library, ids: Iterable[int]) -> set[int]:
    """Those that are no unread item of their own: the folded, and those with a folded report that is read."""
    covered = set[int]()
    for batch in in_batches(ids if library.app.syncs == Syncs.STORIES else ()):
        covered.update(library.folds.filter(article__in=batch).values_list("article", flat=True))
        folds = _folded_into(library.reader, library.app, batch)
        covered.update(item for _report, item, is_read in folds if is_read)
    return covered


class _Items(ReaderCounting):
    """Its keys are articles' ids. It must agree with `Library.current` and `Labels.has`."""

    def __init__(self, library: Library, reach: Reach) -> None:
        self._app, self._reach, self._folds = library.app, reach, library.app.syncs == Syncs.STORIES
        self._streams = {item.feed.pk: stream for stream, item in library.feeds.items()}
        feeds = {pk: (pk in self._streams, reach.feeds.get(pk)) for pk in {*self._streams, *reach.feeds}}
        super().__init__(library.reader, f"app:{library.app.pk}", (self._folds, reach.basis), feeds)
        self.audiences = [*self.audiences, self.name, *map(of_watch, reach.watch_ids)]

    def every_key(self) -> Iterable[int]:
        articles = Article.objects.known_to_be_in(Feed.objects.filter(pk__in=list(self._streams)))
        return in_order(articles.filter(~is_marked_read(self.reader)), "pk")

    def keys_for(self, touched: Touched) -> set[int]:
        rows = (row for batch in in_batches(twin_keys_of(touched)) for row in _with_items(self._app, batch))
        return touched.articles | {pk for row in rows for pk in row if pk}

    def lines_of(self, keys: list[int]) -> Lines:
        folds = _folded_into(self.reader, self._app, keys)
        with_read_report = {item for _report, item, is_read in folds if is_read and self._folds}
        of_twin, of_item = self._watches_on(keys, {report: item for report, item, _is_read in folds})
        lines, seen = Lines(), set[str]()
        for twin_key, feed, pk, arrival, kind in _unread_twins(
            self.reader, self._app, keys, muted=self.muted
        ):
            if feed not in self._streams or twin_key in seen:
                continue
            seen.add(twin_key)
            lists = [self._streams[feed]] * (kind != Kind.PICK) + sorted(
                {*of_twin.get(twin_key, ()), *of_item.get(pk, ())}
            )
            if lists and pk not in with_read_report and not (self._folds and kind == Kind.FOLDED):
                lines[pk] = lists, as_microseconds(arrival)
        return lines

    def _watches_on(self, ids: list[int], items: dict[int, int]) -> tuple[dict[str, set], dict[int, set]]:
        """Those that found each twin key, and those that found a report which is folded into each item."""
        of_twin, of_item = defaultdict[str, set[str]](set), defaultdict[int, set[str]](set)
        rows = _twins(self.reader, [*ids, *items], muted=self.muted) if self._reach.watch_ids else []
        hits = self._reach.hits([(pk, feed) for pk, feed, _twin_key in rows])
        for (pk, _feed, twin_key), names in zip(rows, hits, strict=True):
            if pk in items:  # of twins, a watch's list has the first
                of_item[items[pk]].update(set(names) - of_twin[twin_key])
            of_twin[twin_key].update(names)
        return of_twin, of_item


def _filing(app: AppPassword, column: str) -> Subquery:
    return Subquery(Filing.objects.filter(app=app.pk, article=OuterRef("pk")).values(column))


def _showable_twins(reader: User, ids: Collection[int], muted: Muted) -> ArticleQuerySet:
    twin_keys = Article.objects.filter(pk__in=ids).values("twin_key")
    return showable(Article.objects.filter(twin_key__in=twin_keys), reader, muted)


@prepared
def _with_items(app: AppPassword, twin_keys: Collection[str]) -> QuerySet[Article, tuple]:
    return Article.objects.filter(twin_key__in=twin_keys).values_list("pk", _filing(app, "item"))


@prepared
def _unread_twins(
    reader: User, app: AppPassword, ids: Collection[int], *, muted: Muted
) -> QuerySet[Article, tuple]:
    """The first twin's first entry comes first."""
    twins = _showable_twins(reader, ids, muted).filter(~is_read(reader)).order_by("pk", "entries__pk")
    return twins.values_list("twin_key", "entries__feed", "pk", "first_seen", _filing(app, "kind"))


@prepared
def _twins(reader: User, ids: Collection[int], *, muted: Muted) -> QuerySet[Article, tuple]:
    return _showable_twins(reader, ids, muted).order_by("pk").values_list("pk", "entries__feed", "twin_key")


@prepared
def _folded_into(reader: User, app: AppPassword, items: Collection[int]) -> QuerySet[Filing, tuple]:
    """Each report, its item, and whether the report is read."""
    # With the sum, the database starts from the items, and not from all of the app's folds.
    folds = Filing.objects.alias(whose=F("app") + 0).filter(item__in=items, whose=app.pk, kind=Kind.FOLDED)
    return folds.values_list(
        "article", "item", Exists(Article.objects.filter(is_read(reader), pk=OuterRef("article")))
    )
