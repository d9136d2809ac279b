"""What a card shows of an article beyond its own row, looked up for a whole page at once."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery

from accounts.models import Reader, id_of
from aggregator.feeds.shelf import name_sources
from aggregator.models import Article
from database.prepared import prepared
from reading.marks import is_read, is_saved
from reading.models import Mark, Tag
from reading.tags import tags_by_twin_key
from stories.listing.coverage import report_counts
from stories.listing.membership import Membership, Share


@dataclass
class Card:
    article: Article
    is_read: bool = False
    is_saved: bool = False
    feedback: int = 0
    story: int = 0  # the id, where the story has more reports than this one
    reports: int = 1
    key: int = 0  # the story's, however many reports it has
    folded: list[Article] = field(default_factory=list)
    unlisted: int = 0  # more that are folded, and too many to name
    ticks: list[int] | None = None  # the ids that its tick marks besides its own, if not those of `folded`
    is_later_report: bool = False  # than one of its story that the reader has read
    tags: list[Tag] = field(default_factory=list)
    cursor: str = ""  # where it stands in a list that is in order of time
    place: str = ""  # a query that names that list and the cursor
    trail: str = ""  # in a ranked list, a query that names the articles around it
    extra: dict[str, Any] = field(default_factory=dict)

    @property
    def folded_count(self) -> int:
        return len(self.folded) + self.unlisted

    @property
    def also_ticked(self) -> str:
        """For the card's form."""
        return ",".join(map(str, [each.pk for each in self.folded] if self.ticks is None else self.ticks))

    @cached_property
    def address(self) -> str:
        return self.article.get_absolute_url()

    @property
    def link(self) -> str:
        """Opens the article with a way to the next and the previous."""
        query = self.place or self.trail
        return f"{self.address}?{query}" if query else self.address


def cards_for(
    reader: Reader, articles: Iterable[Article], membership: Membership | None = None
) -> list[Card]:
    name_sources(reader, articles := list(articles))
    return cards_for_named(articles, membership or Membership(reader))


def cards_for_named(articles: list[Article], membership: Membership) -> list[Card]:
    """For articles that have been through `name_sources`."""
    reader = membership.reader
    rows = _states(reader, [article.pk for article in articles], shares=membership.shares)
    states = {pk: state for pk, *state in rows}
    counts = report_counts(membership, [key for *_, key in states.values()])
    tags = tags_by_twin_key(reader, {each.twin_key for each in articles}) if reader.is_authenticated else {}
    cards = []
    for article in articles:
        read, saved, feedback, key = states.get(article.pk, (False, False, 0, 0))
        count = counts.get(key, 1)
        story = key if count > 1 else 0
        cards.append(Card(article, read, saved, feedback or 0, story, count, key))
        cards[-1].tags = tags.get(article.twin_key, [])
    return cards


@prepared
def _states(reader: Reader, ids: Collection[int], *, shares: tuple[Share, ...]) -> QuerySet[Article, tuple]:
    rows = Membership(reader, shares).with_story(Article.objects.filter(pk__in=ids))
    feedback = Mark.objects.filter(reader=id_of(reader), article=OuterRef("pk")).values("feedback")
    return rows.values_list("pk", is_read(reader), is_saved(reader), Subquery(feedback), F("story_key"))
