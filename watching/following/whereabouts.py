"""Which stories a reader's follows are in now, after merges, splits and the reader's corrections."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, F, Min, QuerySet

from accounts.models import User
from aggregator.models import Article
from database.prepared import prepared
from stories.listing.membership import Membership
from watching.models.following import FIRST_PART, Follow


class Share(NamedTuple):
    """Those reports of one part of a follow that are in one story."""

    follow: int
    part: int
    is_refused: bool
    story: int
    size: int
    first_row: int


@dataclass
class Followed:
    follow: Follow
    parts: dict[int, int] = field(default_factory=dict)  # by story key
    refused: set[int] = field(default_factory=set)  # story keys


def heirs(shares: Iterable[Share]) -> list[Share]:
    """Each part goes with the story that has most of it or, of equals, its earliest row. First parts lead."""
    ranked = sorted(shares, key=lambda each: (each.size, -each.first_row))
    best = {(each.follow, each.part): each for each in ranked}
    return sorted(best.values(), key=lambda each: (each.part != FIRST_PART, each.first_row))


class Whereabouts:
    """Answers for one reader: in one query if they follow nothing, and otherwise in three."""

    def __init__(self, reader: User) -> None:
        self.reader = reader
        found = {each.pk: Followed(each) for each in _follows(reader)}
        for share in heirs(self._shares()) if found else ():
            if not (followed := found.get(share.follow)):
                continue  # made between the two queries
            if share.is_refused:
                followed.refused.add(share.story)
            else:
                followed.parts.setdefault(share.story, share.part)
        for each in found.values():
            each.parts = {
                key: part for key, part in each.parts.items() if part == FIRST_PART or key not in each.refused
            }
        self.all = list(found.values())
        self.active = [each for each in self.all if not each.follow.stopped_at]

    @cached_property
    def membership(self) -> Membership:
        return Membership(self.reader)

    @property
    def followed_keys(self) -> frozenset[int]:
        return frozenset(key for each in self.active for key in each.parts)

    @property
    def decided_keys(self) -> frozenset[int]:
        """The stories that the reader follows, or has asked not to."""
        return frozenset(key for each in self.all for key in each.parts)

    def holding(self, article_id: int) -> list[Followed]:
        """The follows with the article's story, stopped ones too. Stories that merge may leave several."""
        key = self.membership.keys_of([article_id]).get(article_id) if self.all else None
        return [each for each in self.all if key in each.parts]

    def with_id(self, follow_id: int) -> Followed | None:
        return next((each for each in self.active if each.follow.pk == follow_id), None)

    def _shares(self) -> list[Share]:
        articles = self.membership.with_story(Article.objects.filter(followed__reader=self.reader))
        rows = articles.values_list(
            "followed__follow", "followed__part", "followed__is_refused", F("story_key")
        )
        return [Share(*row) for row in rows.annotate(size=Count("pk"), first=Min("followed__pk"))]


@prepared
def _follows(reader: User) -> QuerySet[Follow]:
    return Follow.objects.filter(reader=reader.pk).order_by("-followed_at", "-pk")
