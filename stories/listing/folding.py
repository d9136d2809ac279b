"""Folds a list to one card for each story, across all its pages.

A card is as read as the report that heads it. So a story that was opened or ticked stays out of the unread
news until a later report arrives.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet, Value

from accounts.models import Reader, User
from aggregator.feeds.shelf import name_sources
from aggregator.models import Article
from aggregator.models.articles import ArticleQuerySet, articles_with
from database.prepared import prepared
from reading.marks import is_read, was_read, was_unread
from reading.models import Mark
from reading.paging import PAGE_LENGTH, Position, in_order_after, position_of
from stories.listing.cards import Card, cards_for_named
from stories.listing.languages import read_by
from stories.listing.membership import Membership, Share, StoryKeys

MOST_FOLDED = 30  # that a card names; a link leads to the rest
FEWEST_CARDS = PAGE_LENGTH // 2  # a page takes in more articles until it has so many


class Report(NamedTuple):
    pk: int
    story: int
    lang: str
    is_read: bool
    is_kept_unread: bool


class FoldedStory(NamedTuple):
    head: Report
    rest: list[Report]
    cursor: str  # its place in the list


def head_of(story: Sequence[Report], languages: Collection[str]) -> Report:
    """The newest in the reader's languages or, if that is read, one marked unread. Pass the newest first."""
    head = next((each for each in story if each.lang in languages), story[0])
    kept = (each for each in story if each.is_kept_unread and not each.is_read)
    return next(kept, head) if head.is_read else head


def story_cards(
    reader: Reader,
    articles: ArticleQuerySet,
    cursor: str,
    newest_id: int,
    *,
    unread_at: datetime | None = None,
    oldest_first: bool = False,
) -> tuple[list[Card], str]:
    """A page of a list, and the next page's cursor. A story stands where its newest report does.

    `articles` includes those that are read. Any after `newest_id` came since the first page was drawn.
    With `unread_at`, the list has only the cards that were unread at that moment.
    """
    membership, found, more = Membership(reader), [], ""
    for stories, more in _pages(membership, articles, cursor, newest_id, unread_at, oldest_first):  # noqa: B007
        found += stories
        if len(found) >= FEWEST_CARDS:
            break
    return _cards(membership, found), more


def folded_stories(
    reader: Reader,
    articles: ArticleQuerySet,
    cursor: str,
    newest_id: int,
    *,
    unread_at: datetime | None = None,
    oldest_first: bool = False,
) -> Iterator[FoldedStory]:
    """The rest of the list that `story_cards` pages through, without loading what cards show."""
    for stories, _more in _pages(Membership(reader), articles, cursor, newest_id, unread_at, oldest_first):
        yield from stories


def _pages(
    membership: Membership,
    articles: ArticleQuerySet,
    cursor: str,
    newest_id: int,
    unread_at: datetime | None,
    oldest_first: bool,
) -> Iterator[tuple[list[FoldedStory], str]]:
    """The stories that stand on each page of articles, with the next page's cursor."""
    reader, shares, passed = membership.reader, membership.shares, list[int]()
    languages, position = read_by(reader), position_of(cursor)
    while True:
        found = _next_articles(
            reader, newest_id, unread_at, position, passed,
            articles=articles, shares=shares, oldest_first=oldest_first,
        )  # fmt: skip
        page = [Position(published, pk) for published, pk, _key in found[:PAGE_LENGTH]]
        keys = membership.sorted_out(key for *_, key in found[:PAGE_LENGTH])
        rows = _reports(reader, keys, newest_id, unread_at, articles=articles, shares=shares)
        stories = _by_story(map(Report._make, rows))
        by_newest = {}
        for story in stories:
            head = head_of(story, languages)
            shown = [each for each in story if not (unread_at and each.is_read)]
            if head in shown:
                rest = (each for each in shown if each != head)
                by_newest[shown[0].pk] = head, sorted(rest, key=lambda each: each.lang not in languages)
        position = page[-1] if len(found) > PAGE_LENGTH else None
        standing = [FoldedStory(*by_newest[row.pk], row.cursor) for row in page if row.pk in by_newest]
        yield standing, position.cursor if position else ""
        if not position:
            return
        # Or each page of a long story would load it all again. Its newest report may be still to come.
        long = (story for story in stories if len(story) > PAGE_LENGTH)
        passed += [each.pk for story in long for each in story if each.pk not in by_newest]


@prepared
def _next_articles(
    reader: Reader,
    newest_id: int,
    unread_at: datetime | None,
    position: Position | None,
    passed: Collection[int],
    *,
    articles: ArticleQuerySet,
    shares: tuple[Share, ...],
    oldest_first: bool,
) -> QuerySet[Article, tuple]:
    """A page and one more, each with its story."""
    articles = articles.filter(pk__lte=newest_id).exclude(pk__in=passed)
    articles = articles.filter(was_unread(reader, unread_at)) if unread_at else articles
    keyed = in_order_after(
        Membership(reader, shares).with_story(articles), "published", position, oldest_first
    )
    return keyed.values_list("published", "pk", F("story_key"))[: PAGE_LENGTH + 1]


@prepared
def _reports(
    reader: Reader,
    keys: StoryKeys,
    newest_id: int,
    read_at: datetime | None,
    *,
    articles: ArticleQuerySet,
    shares: tuple[Share, ...],
) -> QuerySet[Article, tuple]:
    members = Membership(reader, shares).members_of(keys, articles.filter(pk__lte=newest_id))
    return _rows(reader, members, read_at=read_at)


def _rows(
    reader: Reader, articles: ArticleQuerySet, *more: str, read_at: datetime | None = None
) -> QuerySet[Article, tuple]:
    """The fields of a `Report` and any `more`, newest first. `is_read` is as at `read_at`, or else now."""
    read = was_read(reader, read_at) if read_at else is_read(reader)
    state = (
        (read, Exists(Mark.objects.filter(reader=reader.pk, article=OuterRef("pk"), kept_unread=True)))
        if isinstance(reader, User)
        else (Value(False), Value(0))
    )
    return articles.order_by("-published", "-pk").values_list("pk", F("story_key"), "lang", *state, *more)


def _by_story(reports: Iterable[Report]) -> list[list[Report]]:
    stories = defaultdict(list)
    for report in reports:
        stories[report.story].append(report)
    return list(stories.values())


def _cards(membership: Membership, stories: list[FoldedStory]) -> list[Card]:
    ids = [each.pk for head, rest, _cursor in stories for each in (head, *rest[:MOST_FOLDED])]
    loaded = {article.pk: article for article in articles_with(ids)}
    stories = [story for story in stories if story.head.pk in loaded]  # one may have been pruned just now
    name_sources(membership.reader, loaded.values())
    cards = cards_for_named([loaded[story.head.pk] for story in stories], membership)
    read_up_to = _latest_reads(membership, [card.story for card in cards if card.story and not card.is_read])
    for card, story in zip(cards, stories, strict=True):
        card.cursor = story.cursor
        card.folded = [loaded[each.pk] for each in story.rest if each.pk in loaded]
        card.unlisted = len(story.rest) - len(card.folded)
        card.ticks = [each.pk for each in story.rest if not each.is_read]
        card.is_later_report = card.key in read_up_to and card.article.published > read_up_to[card.key]
    return cards


def _latest_reads(membership: Membership, keys: list[int]) -> dict[int, datetime]:
    """For each story of which something is read, in any list, when the latest of that was published."""
    if not (keys and isinstance(reader := membership.reader, User)):
        return {}
    return dict(_read_reports(reader, membership.sorted_out(keys), shares=membership.shares))


@prepared
def _read_reports(reader: User, keys: StoryKeys, *, shares: tuple[Share, ...]) -> QuerySet[Article, tuple]:
    has_mark = Exists(Mark.objects.filter(reader=reader.pk, article=OuterRef("pk"), read_at__isnull=False))
    read = Membership(reader, shares).members_of(keys, Article.objects.filter(has_mark))
    return read.order_by("published").values_list(F("story_key"), "published")
