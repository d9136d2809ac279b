"""One reader's feeds and articles, as one of their apps sees them."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import AppPassword, User
from aggregator.feeds.shelf import ShelvedFeed, shelf_of
from aggregator.models import Article, Entry, Feed
from aggregator.models.articles import ArticleQuerySet
from api.greader import deliveries, names
from api.greader.calls import Refusal
from api.greader.filing.store import Kind, Syncs, catch_up, filed_as, repeat_in_for_you
from reading.marks import is_read, read_keys
from reading.models import Filing, Mark, Tagging
from recommender.for_you.front_page import for_you
from recommender.for_you.reasons import in_words
from stories.digest.novelty import under_headline
from stories.listing.lists import listed


@dataclass
class Library:
    """The queries that endpoints share. It caches them, so make a new one for each call."""

    app: AppPassword
    is_later_page: bool = False  # nothing is filed in the middle of a list

    @property
    def reader(self) -> User:
        return self.app.reader

    @property
    def is_picks_only(self) -> bool:
        return self.app.syncs == Syncs.FOR_YOU

    @cached_property
    def feeds(self) -> dict[str, ShelvedFeed]:
        """The reader's feeds, by stream id."""
        shown = (item for item in shelf_of(self.reader) if not item.choices.hidden)
        return {f"{names.FEED}{item.feed.pk}": item for item in shown}

    @property
    def shown_feeds(self) -> dict[str, ShelvedFeed]:
        return {} if self.is_picks_only else self.feeds

    def feed(self, stream: str) -> ShelvedFeed:
        if stream not in self.feeds:
            raise Refusal("There is no such feed.", 404)
        return self.feeds[stream]

    def in_folder(self, folder: str) -> list[ShelvedFeed]:
        return [item for item in self.feeds.values() if item.folder == folder]

    @cached_property
    def current(self) -> ArticleQuerySet:
        """The reading list: what the app syncs, without reprints, what is muted and what is held back."""
        return self.settled(self._synced(self._listed))

    @property
    def before_folding(self) -> ArticleQuerySet:
        """`current` with the folded reports, which spares the database a list of every fold."""
        return self.current if self.is_picks_only else self.settled(self._listed)

    def settled(self, articles: ArticleQuerySet) -> ArticleQuerySet:
        """Those whose place in the app is decided, so that their ids can be given out."""
        return articles.filter(self._is_settled)

    def unsettled(self) -> set[int]:
        """The ids of those that `settled` leaves out, once it has filed what is new."""
        _ = self._is_settled
        waiting = self.app.filings.filter(kind=Kind.WAITING).values_list("article", flat=True)
        later = Article.objects.filter(pk__gt=self.app.filed_up_to).values_list("pk", flat=True)
        return {*self._held, *waiting.union(later)}

    @property
    def with_withdrawn(self) -> ArticleQuerySet:
        """`current`, and what a client was sent before it proved a reprint or was muted."""
        picked = Article.objects.visible_to(self.reader).filter(self.is_in_for_you)  # even from a hidden feed
        return self._synced(Article.objects.carried_for(self.reader) | picked).filter(
            _among(self.current) | deliveries.was_sent(self.reader)
        )

    @property
    def saved_elsewhere(self) -> ArticleQuerySet:
        """Saved or tagged, and in none of the app's feeds: pasted, or from a feed hidden or given up."""
        tagged = Tagging.objects.filter(tag__reader=self.reader).values("article")
        kept = Article.objects.visible_to(self.reader).filter(self.is_starred | Q(pk__in=tagged))
        if self.is_picks_only:
            return kept.exclude(self.is_in_for_you)
        return kept.exclude(self.is_moved).alias(filed_in=self.filed_in).filter(filed_in=None)

    @cached_property
    def picks(self) -> dict[int, str]:
        """For you as it is now: each article's id and reason, best first. Of twins, it has the listed one."""
        page, reasons = for_you(self.reader), dict[str, str]()
        with timezone.override(self.reader.time_zone or "UTC"):
            for pick in [*page.tracked, *page.picked]:
                new = (" ".join(each.text.split()) for each in under_headline(pick.new, pick.article.title))
                reasons.setdefault(pick.article.twin_key, "\n".join([in_words(pick.reason), *new]))
        ids = dict(self._ready.filter(twin_key__in=reasons).values_list("twin_key", "pk"))
        return {ids[key]: reason for key, reason in reasons.items() if key in ids}

    def fill_for_you(self) -> None:
        """An app that gets every article under its own feed gets the picks again, if it asks for them."""
        if self.app.syncs == Syncs.FEEDS:
            repeat_in_for_you(self.app, self.picks)

    def numbers_of(self, article_id: int) -> list[int]:
        """The ids that the app knows an article by. Only one that For you repeats has two."""
        kind, as_pick = self._kinds.get(article_id), article_id + names.AS_PICK
        if not kind:
            return [article_id]
        return [as_pick] if kind == Kind.PICK or self.is_picks_only else [article_id, as_pick]

    @cached_property
    def kept_apart(self) -> set[int]:
        """Those that get new ids under Saved elsewhere, as an app loses a star with the feed that held it."""
        return (
            set() if self.app.syncs == Syncs.FEEDS else set(self.saved_elsewhere.values_list("pk", flat=True))
        )

    @property
    def is_in_for_you(self) -> Q:
        return filed_as(self.app, Kind.PICK, Kind.REPEAT)

    @property
    def is_picked(self) -> Q:
        """A pick now, wherever the app has it, or an earlier one that waits under For you."""
        return Q(pk__in=list(self.picks)) | (self.is_moved & ~self.is_read)

    @property
    def is_moved(self) -> Q:
        """Under For you, and so not under its own feed."""
        return filed_as(self.app, Kind.PICK)

    @property
    def folds(self) -> QuerySet[Filing]:
        return self.app.filings.filter(kind=Kind.FOLDED)

    def with_folded(self, article_ids: list[int] | QuerySet) -> Q:
        """These articles, and the reports that are folded into them."""
        return Q(pk__in=article_ids) | Q(pk__in=self.folds.filter(item__in=article_ids).values("article"))

    @property
    def filed_in(self) -> Subquery:
        """The id of the first of the reader's feeds to carry an article: clients file an item only once."""
        entries = Entry.objects.filter(article=OuterRef("pk"), feed__in=Feed.objects.listed_for(self.reader))
        return Subquery(entries.order_by("pk").values("feed")[:1])

    def is_in(self, shelved: list[ShelvedFeed]) -> Q:
        feeds = [item.feed.pk for item in shelved]
        carried = Q(pk__in=Entry.objects.filter(feed__in=feeds).values("article"))
        filed = Article.objects.alias(filed_in=self.filed_in).filter(filed_in__in=feeds)
        return carried & _among(filed) & ~(self.is_in_for_you if self.is_picks_only else self.is_moved)

    @property
    def is_read(self) -> Q:
        """Read, or gone from the reading list: a client would otherwise keep that unread for ever."""
        return Q(is_read(self.reader)) | self.has_read_report | ~_among(self._synced(self._listed))

    @property
    def may_be_read(self) -> Q:
        """A looser `is_read` that indexes can answer, which spares most articles the slower test."""
        return (
            Q(twin_key__in=read_keys(self.reader)) | self.has_read_report | deliveries.was_sent(self.reader)
        )

    @property
    def has_read_report(self) -> Q:
        """A story's item is read once any report that is folded into it is."""
        if self.app.syncs != Syncs.STORIES:
            return Q(pk__in=[])
        return Q(pk__in=self.folds.filter(article__twin_key__in=read_keys(self.reader)).values("item"))

    @property
    def is_starred(self) -> Q:
        return Q(pk__in=Mark.objects.filter(reader=self.reader, saved_at__isnull=False).values("article"))

    @cached_property
    def _listed(self) -> ArticleQuerySet:
        return listed(self.reader)

    @cached_property
    def _held(self) -> list[int]:
        return deliveries.hold_back(self.reader)

    @property
    def _ready(self) -> ArticleQuerySet:
        return self._listed.exclude(pk__in=self._held)

    @cached_property
    def _is_settled(self) -> Q:
        if not self.is_later_page:
            catch_up(self.app, self._ready, self._held, lambda: self.picks)
        is_known = (
            Q() if self.is_picks_only else Q(pk__lte=self.app.filed_up_to) & ~filed_as(self.app, Kind.WAITING)
        )
        return is_known & ~Q(pk__in=self._held)

    @cached_property
    def _kinds(self) -> dict[int, str]:
        return dict(self.app.filings.filter(kind__in=[Kind.PICK, Kind.REPEAT]).values_list("article", "kind"))

    def _synced(self, articles: ArticleQuerySet) -> ArticleQuerySet:
        if self.is_picks_only:
            return articles.filter(self.is_in_for_you)
        return (
            articles.exclude(filed_as(self.app, Kind.FOLDED)) if self.app.syncs == Syncs.STORIES else articles
        )


def _among(articles: ArticleQuerySet) -> Q:
    return Q(Exists(articles.filter(pk=OuterRef("pk"))))
