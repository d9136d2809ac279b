"""Reads from the database all that a reader has chosen or done that bears on For you.

The result is hashable, and is part of the key under which a page is cached. So whatever can change a page
must be in it, even if nothing else uses it.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from django.conf import settings
from django.db.models import QuerySet
from django.utils import translation

from accounts.models import User
from aggregator.models import Feed, Subscription
from database.prepared import prepared
from recommender.arrays import Ids
from recommender.models import ChosenTopic, Keyword
from recommender.pool.article_index import ArticleIndex
from recommender.pool.reader_pool import Shelf
from recommender.profile.feedback import Signal, signals_of
from recommender.profile.read_articles import read_from
from stories.counting.touches import latest_touch
from stories.listing.membership import Membership, Regrouping, Share, regrouping_of
from stories.listing.muting import Muted, muted_by


class StoredKeyword(NamedTuple):
    text: str
    typed: bool
    level: int
    removed: bool


@dataclass(frozen=True)
class ReaderState:
    shelf: Shelf
    shares: tuple[Share, ...]
    muted: Muted
    packed_read: bytes  # see `read`
    last_touch: int | None  # for their marks on older articles, which can fill a short page
    liked: tuple[Signal, ...]
    disliked: tuple[Signal, ...]
    topics: frozenset[str]
    keywords: tuple[StoredKeyword, ...]  # newest first
    languages: frozenset[str]  # empty unless the reader set them
    interface_language: str

    @property
    def read(self) -> Ids:
        """The articles opened or marked read, from the first in the index on."""
        return np.frombuffer(self.packed_read, np.int64)


def state_of(membership: Membership[User], index: ArticleIndex) -> ReaderState:
    reader, shares = membership.reader, membership.shares
    liked, disliked = signals_of(reader)
    regrouping = regrouping_of(reader) if shares else Regrouping()
    return ReaderState(
        shelf=Shelf(frozenset(_listed_feeds(reader)), tuple(_labels(reader)), regrouping),
        shares=shares,
        muted=muted_by(reader),
        packed_read=read_from(reader, int(index.rows["id"][:1].sum())).tobytes(),
        last_touch=latest_touch(f"reader:{reader.pk}"),
        liked=tuple(liked),
        disliked=tuple(disliked),
        topics=frozenset(_topics(reader)),
        keywords=tuple(map(StoredKeyword._make, _keywords(reader))),
        languages=frozenset(reader.languages),
        interface_language=(translation.get_language() or settings.LANGUAGE_CODE).partition("-")[0],
    )


@prepared
def _listed_feeds(reader: User) -> QuerySet[Feed, int]:
    return Feed.objects.listed_for(reader).values_list("pk", flat=True)


@prepared
def _labels(reader: User) -> QuerySet[Subscription, tuple[int, str]]:
    labelled = Subscription.objects.filter(reader=reader.pk).exclude(topic="")
    return labelled.order_by("pk").values_list("feed", "topic")


@prepared
def _topics(reader: User) -> QuerySet[ChosenTopic, str]:
    return ChosenTopic.objects.filter(reader=reader.pk).values_list("topic", flat=True)


@prepared
def _keywords(reader: User) -> QuerySet[Keyword, tuple]:
    keywords = Keyword.objects.filter(reader=reader.pk).order_by("-changed_at", "-pk")
    return keywords.values_list(*StoredKeyword._fields)
