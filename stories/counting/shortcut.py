"""Spares a list under Unread from walking the archive when nearly all of it is read."""

from datetime import datetime

from django.db.models import F, OuterRef, QuerySet, Subquery

from accounts.models import User
from aggregator.models import Article
from aggregator.models.articles import ArticleQuerySet
from database.prepared import prepared
from reading.models import Mark
from reading.paging import PAGE_LENGTH, Position, in_order_after, position_of
from stories.counting.unread import stories_in
from stories.listing.membership import Membership, Share, StoryKeys

SAMPLED = 4 * PAGE_LENGTH  # articles
# Up to this many, it is quicker to look them up than to walk to them.
FEW_STORIES, FEW_ARTICLES = 500, 5000


def unread_is_near(reader: User, articles: ArticleQuerySet, cursor: str, *, oldest_first: bool) -> bool:
    """A guess: a short walk from the cursor will fill a page, or reach the end of the list."""
    rows = _ahead(reader, position_of(cursor), articles=articles, oldest_first=oldest_first, sampled=SAMPLED)
    begun = {story for story, mark in rows if mark and story}
    return len(rows) < SAMPLED or sum(not mark and story not in begun for story, mark in rows) > PAGE_LENGTH


def without_read_stories(
    reader: User, articles: ArticleQuerySet, counted_as: str, newest_id: int, unread_at: datetime
) -> ArticleQuerySet:
    """A hint that changes no card of the list as it was at `unread_at`, up to `newest_id`."""
    if (keys := stories_in(reader, counted_as, FEW_STORIES)) is None:
        return articles
    membership = Membership(reader)
    # The count is of now, so a card may have left it since by being read, or by getting a new head.
    if len(since := _changed_since(reader, newest_id, unread_at, shares=membership.shares)) > FEW_STORIES:
        return articles
    ids = _members(reader, membership.sorted_out(keys.union(since)), shares=membership.shares)
    return articles.filter(pk__in=ids) if len(ids) <= FEW_ARTICLES else articles


@prepared
def _members(reader: User, keys: StoryKeys, *, shares: tuple[Share, ...]) -> QuerySet[Article, int]:
    members = Membership(reader, shares).members_of(keys, Article.objects.all())
    return members.values_list("pk", flat=True)[: FEW_ARTICLES + 1]


@prepared
def _changed_since(
    reader: User, newest_id: int, moment: datetime, *, shares: tuple[Share, ...]
) -> QuerySet[Article, int]:
    """The story of each article that has arrived or been read."""
    stories = (
        Membership(reader, shares).with_story(Article.objects.all()).values_list(F("story_key"), flat=True)
    )
    read = Mark.objects.filter(reader=reader.pk, read_at__gt=moment).values("article__twin_key")
    return stories.filter(pk__gt=newest_id).union(stories.filter(twin_key__in=read), all=True)[
        : FEW_STORIES + 1
    ]


@prepared
def _ahead(
    reader: User, position: Position | None, *, articles: ArticleQuerySet, oldest_first: bool, sampled: int
) -> QuerySet[Article, tuple]:
    ahead = in_order_after(articles, "published", position, oldest_first)
    # Given an EXISTS, PostgreSQL would load all the reader's marks first.
    read = Mark.objects.filter(reader=reader.pk, article=OuterRef("pk"), read_at__isnull=False)
    return ahead.values_list("placement__story", Subquery(read.values("pk")))[:sampled]
