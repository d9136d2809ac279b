"""The value that names a list, with its filters and order, and travels in addresses and forms."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self
from urllib.parse import urlencode

from django.http import Http404, QueryDict
from django.urls import reverse

from accounts.models import Reader
from aggregator.feeds.shelf import ShelvedFeed, feeds_in_folder, shelf_of
from aggregator.models import Feed
from aggregator.models.articles import ArticleQuerySet
from aggregator.topics import Topic
from stories.counting import unread
from stories.listing.cards import Card
from stories.listing.lists import listed
from web.parameters import number_in

KINDS: dict[str, type["Listing"]] = {}


@dataclass(frozen=True)
class Listing:
    """All of a reader's news. Each subclass is another kind of list, which `?<kind>=<key>` names.

    The key is whatever was in the address, so a kind raises `Http404` if it is not one of the reader's.
    """

    kind: ClassVar[str] = ""
    template: ClassVar[str] = "news/latest.html"  # a kind's own extends this one

    reader: Reader
    key: str = ""
    topic: str = ""
    with_muted: bool = False
    in_other_languages: bool = False
    oldest_first: bool = False

    def __init_subclass__(cls) -> None:
        KINDS[cls.kind] = cls

    @classmethod
    def as_asked(cls, reader: Reader, asked: QueryDict, key: object = "", topic: str = "") -> Self:
        """With the filters and the order that are `asked` for, or else the reader's usual order."""
        if (topic := topic or asked.get("topic", "")) and topic not in Topic.values:
            raise Http404
        order = asked.get("order")
        oldest_first = order == "oldest" if order else getattr(reader, "oldest_first", False)
        in_others = asked.get("languages") == "others"
        return cls(reader, str(key), topic, "muted" in asked, in_others, oldest_first)

    # What each kind says for itself

    @property
    def heading(self) -> str:
        return ""

    @property
    def path(self) -> str:
        """Of its page."""
        return reverse("topic", args=[self.topic]) if self.topic else reverse("latest")

    def articles(self) -> ArticleQuerySet:
        """Read and unread, in any order."""
        return listed(
            self.reader,
            topic=self.topic,
            with_muted=self.with_muted,
            languages="others" if self.in_other_languages else "ticked",
        )

    @property
    def counted_as(self) -> str:
        """The name of a counted list that has all its unread stories, if there is one."""
        return "" if self.kind else self._narrowed(unread.ALL)

    def annotate(self, cards: list[Card]) -> None:
        """Adds to a page of cards, as with the sentence that matched in `extra["excerpt"]`."""

    def _narrowed(self, name: str) -> str:
        """A filter may put another report at the head of a story."""
        return "" if self.with_muted else unread.ANY if self.topic or self.in_other_languages else name

    # In addresses

    @property
    def number(self) -> int:
        """The key as an id, or 0 if it could be none."""
        return number_in({"key": self.key}, "key")

    @property
    def parameters(self) -> dict[str, str]:
        """From which `listing_in` makes it again."""
        named = {self.kind: self.key, "topic": self.topic, **self._filters}
        return {name: value for name, value in named.items() if value} | {"order": self.order}

    @property
    def query(self) -> str:
        return urlencode(self.parameters)

    @property
    def order(self) -> str:
        return "oldest" if self.oldest_first else "newest"

    @property
    def address(self) -> str:
        """Of its first page, in the reader's usual order."""
        return self.address_with()

    def address_with(self, **more: object) -> str:
        query = urlencode({name: value for name, value in (self._filters | more).items() if value})
        return f"{self.path}{'&' if '?' in self.path else '?'}{query}" if query else self.path

    @property
    def _filters(self) -> dict[str, str]:
        return {"muted": "show" * self.with_muted, "languages": "others" * self.in_other_languages}


# A feed or a folder is opened on purpose, so it shows whatever language it is in.


class FeedListing(Listing):
    kind = "feed"

    @cached_property
    def _item(self) -> ShelvedFeed:
        for item in shelf_of(self.reader, Feed.objects.filter(pk=self.number)):
            return item
        raise Http404

    @property
    def heading(self) -> str:
        return self._item.name

    @property
    def path(self) -> str:
        return reverse("feed", args=[self.number])

    def articles(self) -> ArticleQuerySet:
        return listed(self.reader, [self._item.feed], self.topic, with_muted=self.with_muted)

    @property
    def counted_as(self) -> str:
        return "" if self._item.choices.hidden else self._narrowed(unread.of_feed(self.number))


class FolderListing(Listing):
    kind = "folder"

    @property
    def heading(self) -> str:
        return self.key

    @property
    def path(self) -> str:
        return f"{super().path}?{urlencode({'folder': self.key})}"

    def articles(self) -> ArticleQuerySet:
        if not (feeds := feeds_in_folder(self.reader, self.key)):
            raise Http404
        return listed(self.reader, feeds, self.topic, with_muted=self.with_muted)

    @property
    def counted_as(self) -> str:
        return self._narrowed(unread.of_folder(self.key))


def listing_in(reader: Reader, asked: QueryDict) -> Listing:
    """The list that an address or a form names."""
    for kind, named in KINDS.items():
        if key := asked.get(kind):
            return named.as_asked(reader, asked, key)
    return Listing.as_asked(reader, asked)
