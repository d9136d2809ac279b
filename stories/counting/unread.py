"""Counts the cards that a reader's feeds and folders have under Unread."""

from collections import Counter
from collections.abc import Iterable

from accounts.models import User
from aggregator.feeds.shelf import ShelvedFeed, shelf_of
from aggregator.models import Article, Feed
from aggregator.models.articles import ArticleQuerySet, is_current_for
from stories.counting.blocks import Lines
from stories.counting.cards import CardCounting, Listed, columns_for, unread_cards
from stories.counting.tally import ask, totals_of
from stories.listing.folding import Report
from stories.listing.languages import read_by

# Names of lists, besides those that `of_feed` and `of_folder` give.
ALL = "all"  # in the languages that the reader ticked
ANY = "any"  # no list of the site's: every story with an unread report, even one that heads no card


def of_feed(feed_id: int) -> str:
    return f"feed:{feed_id}"


def of_folder(folder: str) -> str:
    return f"folder:{folder}"


def counts_for(reader: User, shelf: Iterable[ShelvedFeed]) -> Counter[str]:
    """By the name of the list. Takes `shelf_of(reader)`, whose hidden feeds are not counted."""
    return totals_of(_Lists(reader, shelf))


def stories_in(reader: User, name: str, most: int) -> set[int] | None:
    """The keys of the stories that a list's count is made of, or None if they are more than `most`."""
    counting = _Lists(reader, shelf_of(reader))
    return ask(counting, lambda counts: counts.keys_in(name) if counts.totals[name] <= most else None)


class _Lists(CardCounting):
    def __init__(self, reader: User, shelf: Iterable[ShelvedFeed]) -> None:
        super().__init__(reader, "lists")
        shown = (item for item in shelf if not item.choices.hidden)
        self._names = {item.feed.pk: [of_feed(item.feed.pk), *map(of_folder, item.folders)] for item in shown}

    def basis(self) -> object:
        return super().basis(), sorted(self._names.items()), sorted(self.reader.languages)

    def candidates(self) -> ArticleQuerySet:
        return Article.objects.known_to_be_in(Feed.objects.filter(pk__in=list(self._names)))

    def listed(self, unmuted: ArticleQuerySet) -> Iterable[Listed]:
        ticked = self.reader.languages
        rows = unmuted.filter(is_current_for(self.reader)).values_list(
            *columns_for(self.reader), "entries__feed"
        )
        for pk, story, lang, is_read, is_kept, twin_key, feed in rows:
            if names := self._names.get(feed):
                names = [ALL, *names] if not ticked or lang in ticked else names
                yield Report(pk, story, lang, is_read, is_kept), twin_key, names

    def lines_of(self, keys: list[int]) -> Lines:
        cards = unread_cards(reports := self.reports_of(keys), read_by(self.reader))
        unread = {report.story for report, _twin_key, _names in reports if not report.is_read}
        return {key: ([ANY, *cards.get(key, ())], 0) for key in unread}
