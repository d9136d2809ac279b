"""A place in a list as it was drawn. An article's address carries one, so that the reader can go on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Self
from urllib.parse import urlencode

from django.http import QueryDict

from accounts.models import Reader, User
from aggregator.models.articles import ArticleQuerySet
from reading.paging import as_microseconds, from_microseconds
from stories.counting.shortcut import unread_is_near, without_read_stories
from stories.listing.cards import Card
from stories.listing.folding import FoldedStory, folded_stories, story_cards
from web.parameters import number_in
from web.views.lists.listing import Listing, listing_in


@dataclass(frozen=True)
class Place:
    listing: Listing
    newest_id: int  # what has arrived since is not in the list
    unread_at: datetime | None  # under Unread, when it was drawn: what was read since is still in the list
    cursor: str

    @classmethod
    def named_in(cls, reader: Reader, asked: QueryDict) -> Self:
        unread_at = from_microseconds(moment) if (moment := number_in(asked, "unread")) else None
        return cls(listing_in(reader, asked), number_in(asked, "upto"), unread_at, asked.get("at", ""))

    def query_at(self, cursor: str) -> str:
        """Names another place in the same list."""
        return f"{self._list_query}&at={cursor}"

    @cached_property
    def _list_query(self) -> str:
        unread = {"unread": as_microseconds(self.unread_at)} if self.unread_at else {}
        return urlencode({**self.listing.parameters, "upto": self.newest_id, **unread})

    def cards_after(self) -> tuple[list[Card], str]:
        """A page, and the cursor of the next."""
        listing = self.listing
        cards, more = story_cards(
            listing.reader,
            self._articles(),
            self.cursor,
            self.newest_id,
            unread_at=self.unread_at,
            oldest_first=listing.oldest_first,
        )
        for card in cards:
            card.place = self.query_at(card.cursor)
        listing.annotate(cards)
        return cards, more

    def stories_after(self) -> Iterator[FoldedStory]:
        listing = self.listing
        return folded_stories(
            listing.reader,
            self._articles(),
            self.cursor,
            self.newest_id,
            unread_at=self.unread_at,
            oldest_first=listing.oldest_first,
        )

    def stories_before(self) -> Iterator[FoldedStory]:
        """The nearest first."""
        turned = replace(self.listing, oldest_first=not self.listing.oldest_first)
        return replace(self, listing=turned).stories_after()

    def _articles(self) -> ArticleQuerySet:
        listing, articles = self.listing, self.listing.articles()
        if not (self.unread_at and isinstance(reader := listing.reader, User) and listing.counted_as):
            return articles
        if unread_is_near(reader, articles, self.cursor, oldest_first=listing.oldest_first):
            return articles
        return without_read_stories(reader, articles, listing.counted_as, self.newest_id, self.unread_at)
