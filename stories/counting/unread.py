"""Counts the cards that a reader's feeds and folders have under Unread."""

from collections import Counter
from collections.abc import Iterable

from accounts.models import User
from aggregator.feeds.shelf import ShelvedFeed, shelf_of
from aggregator.models import Article, Feed
from aggregator.models.articles import ArticleQuerySet
from stories.counting.blocks import Lines
from stories.counting.cards import CardCounting, Listed, unread_cards
from stories.counting.tally import ask, has_been_counted, totals_of

# Names of lists, besides those that `of_feed` and `of_folder` give.
ALL = "all"  # in the languages that the reader ticked
ANY = "any"  # no list of the site's: every story with an unread report, even one that heads no card

QUICK_TO_COUNT = 5000  # unread articles


def of_feed(feed_id: int) -> str:
    return f"feed:{feed_id}"


def of_folder(folder: str) -> str:
    return f"folder:{folder}"


def counts_for(reader: User, shelf: Iterable[ShelvedFeed]) -> Counter[str]:
    """By the name of the list. Takes `shelf_of(reader)`, whose hidden feeds are not counted."""
    return totals_of(_Lists(reader, shelf))


def stories_in(reader: User, name: str, most: int) -> set[int] | None:
    """The keys of the stories that a list's count is made of, or None if they are more than `most`.

    A page waits for this, so it is also None where the answer would take a long count from nothing.
    """
    counting = _Lists(reader, shelf_of(reader))
    if not has_been_counted(counting) and counting.unmarked().order_by("-pk")[QUICK_TO_COUNT:].exists():
        return None
    return ask(counting, lambda counts: counts.keys_in(name) if counts.totals[name] <= most else None)


class _Lists(CardCounting):
    def __init__(self, reader: User, shelf: Iterable[ShelvedFeed]) -> None:
        shown = (item for item in shelf if not item.choices.hidden)
        self._names = {item.feed.pk: [of_feed(item.feed.pk), *map(of_folder, item.folders)] for item in shown}
        super().__init__(reader, "lists", bool(reader.languages), self._names)

    def candidates(self) -> ArticleQuerySet:
        return Article.objects.known_to_be_in(Feed.objects.filter(pk__in=list(self._names)))

    def listed(self, rows: list[tuple]) -> list[Listed]:
        ticked, names = self.reader.languages, self._names
        with_all = {feed: [ALL, *each] for feed, each in names.items()}
        return [
            (
                pk,
                story,
                lang,
                is_read,
                is_kept,
                twin_key,
                (names if ticked and lang not in ticked else with_all)[feed],
            )
            for pk, story, lang, is_read, is_kept, twin_key, feed in rows
            if feed in names
        ]

    def lines_from(self, reports: list[Listed]) -> Lines:
        cards = unread_cards(reports, self.languages)
        unread = {story for _pk, story, _lang, is_read, _is_kept, _twin_key, _names in reports if not is_read}
        return {key: ([ANY, *cards.get(key, ())], 0) for key in unread}
