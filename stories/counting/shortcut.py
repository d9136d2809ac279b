"""Spares a list under Unread from walking the archive when nearly all of it is read."""

from datetime import datetime

from django.db.models import F, QuerySet

from accounts.models import User
from aggregator.models import Article
from aggregator.models.articles import ArticleQuerySet
from database.prepared import prepared
from reading.marks import is_marked_read
from reading.models import Mark
from reading.paging import PAGE_LENGTH, Position, in_order_after, position_of
from stories.counting.unread import stories_in
from stories.listing.membership import Membership, Share

SAMPLED = 4 * PAGE_LENGTH  # articles
FEW_STORIES = 500  # up to this many, it is quicker to look them up than to walk to them


def unread_is_near(reader: User, articles: ArticleQuerySet, cursor: str, *, oldest_first: bool) -> bool:
    """A guess: a short walk from the cursor will fill a page, or reach the end of the list."""
    rows = _ahead(reader, position_of(cursor), articles=articles, oldest_first=oldest_first, sampled=SAMPLED)
    begun = {story for story, is_read in rows if is_read and story}
    return (
        len(rows) < SAMPLED
        or sum(not is_read and story not in begun for story, is_read in rows) > PAGE_LENGTH
    )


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
    members = membership.members(keys.union(since), Article.objects.all())
    return articles.filter(pk__in=members.values("pk")) if keys or since else articles.none()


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
    return ahead.values_list("placement__story", is_marked_read(reader))[:sampled]
