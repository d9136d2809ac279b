"""Finds the stories in which a report has lost the item that it was folded into."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts.models import AppPassword, User
from aggregator.models import Article, Feed
from api.greader.filing.plan import sound_folds
from database.prepared import prepared
from reading.models import Filing
from reading.paging import as_microseconds
from stories.counting.blocks import Lines
from stories.counting.cards import StoryCounting, with_twins
from stories.counting.readers import showable
from stories.counting.tally import ask, in_order
from stories.listing.membership import Membership, Share, StoryKeys
from stories.listing.muting import Muted

LOOSE = "loose"


def stories_with_loose_folds(app: AppPassword) -> set[int]:
    """Their keys. Only reports in the window matter."""
    since = as_microseconds(timezone.now() - timedelta(days=settings.PNFS_WINDOW_DAYS))
    return ask(_LooseFolds(app), lambda counts: counts.keys_in(LOOSE, since))


class _LooseFolds(StoryCounting):
    def __init__(self, app: AppPassword) -> None:
        self._app, self._feeds = app, dict.fromkeys(_listed_feeds(app.reader))
        super().__init__(app.reader, f"folds:{app.pk}", settings.PNFS_WINDOW_DAYS, self._feeds)
        self.audiences = [*self.audiences, f"app:{app.pk}"]

    def every_key(self) -> Iterable[int]:
        folded = self._app.filings.filter(kind=Filing.Kind.FOLDED).values("article")
        return in_order(
            Membership(self.reader).with_story(Article.objects.in_window().filter(pk__in=folded)), "story_key"
        )

    def lines_of(self, keys: list[int]) -> Lines:
        membership = Membership(self.reader)
        rows = _reports(
            self.reader, self._app, membership.sorted_out(keys), shares=membership.shares, muted=self.muted
        )
        first_twins = {twin_key: row for twin_key, feed, *row in rows if feed in self._feeds}.values()
        stories = {pk: story for pk, story, _item, _published in first_twins}
        sound = sound_folds(stories, {pk: item for pk, _story, item, _published in first_twins if item})
        loose = sorted(
            (as_microseconds(at), story) for pk, story, item, at in first_twins if item and pk not in sound
        )
        return {story: ([LOOSE], at) for at, story in loose}


@prepared
def _listed_feeds(reader: User) -> QuerySet[Feed, int]:
    return Feed.objects.listed_for(reader).values_list("pk", flat=True)


@prepared
def _reports(
    reader: User, app: AppPassword, keys: StoryKeys, *, shares: tuple[Share, ...], muted: Muted
) -> QuerySet[Article, tuple]:
    reports = showable(with_twins(Membership(reader, shares), keys), reader, muted).order_by("-pk")
    item = Subquery(Filing.objects.filter(app=app.pk, article=OuterRef("pk")).values("item"))
    return reports.values_list("twin_key", "entries__feed", "pk", F("story_key"), item, "published")
