"""Reads and trims the log of touches, which `triggers` writes.

SQLite has one writer at a time, so ids are in the order of commits. PostgreSQL's are not. There a place in
the log is a snapshot of which transactions had ended, so that writers need wait for no lock.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import connection
from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL

from aggregator.models import Article
from database.prepared import prepared
from stories.models import Touch

FEW = 2000  # touches or articles
WORTH_A_RECOUNT = 0.25  # of all articles, touched
TRIMMED_AT_ONCE = 20_000


class Place(NamedTuple):
    """All touches before `end` are behind it, but for those of the transactions that were `open`."""

    end: int  # the id of a touch or, on PostgreSQL, of a transaction
    open: list[int]
    server: str  # transaction ids mean nothing to another server, which a dump may have been moved to

    @property
    def needs_from(self) -> int:
        return min([self.end, *self.open])


@dataclass
class Touched:
    """What the rows that changed name, and what they named before."""

    articles: set[int] = field(default_factory=set)
    twin_keys: set[str] = field(default_factory=set)
    stories: set[int] = field(default_factory=set)


def end_of_log() -> Place:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":  # not the highest id, which falls when the log is trimmed
            cursor.execute("SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = 'stories_touch'")
            return Place(cursor.fetchone()[0] + 1, [], "")
        cursor.execute(
            "SELECT txid_snapshot_xmax(taken), ARRAY(SELECT txid_snapshot_xip(taken)),"
            " txid_current_if_assigned(), extract(epoch FROM pg_postmaster_start_time())::text"
            " FROM txid_current_snapshot() AS taken"
        )
        end, others, own, server = cursor.fetchone()
        return Place(end, [*others, own] if own else others, server)


def touched_between(start: Place, end: Place, audiences: Collection[str]) -> Touched | None:
    """None if it is quicker to count everything again."""
    touches = Touch.objects.filter(_is_between(start, end), audience__in=["", *audiences])
    columns = touches.values_list("article", "twin_key", "story")
    if len(rows := list(columns[: FEW + 1])) > FEW:
        if is_most(touches.values("article").distinct().count()):
            return None
        rows = list(columns.distinct())
    return Touched(*(set(filter(None, column)) for column in zip(*rows, strict=True)))


def touched_by(audience: str, start: Place, end: Place) -> set[int] | None:
    """The articles that one audience's own touches name, or None if they are many or cannot be told."""
    ids = _articles_touched(audience, start, end)
    return set(ids) if len(ids) <= FEW and start.server == end.server else None


def oldest_touch() -> int | None:
    """It changes when the log is trimmed, which those who keep no tally must look out for."""
    return next(iter(_oldest()), None)


def latest_touch(audience: str) -> int | None:
    """It changes with whatever the audience does that is logged."""
    return next(iter(_latest(audience)), None)


def is_most(articles: int) -> bool:
    """Whether so many are quicker to count with all the others."""
    return articles > FEW and articles > WORTH_A_RECOUNT * Article.objects.count()


def trim_before(number: int) -> None:
    """Deletes the touches that a place with this `needs_from` has behind it, in short transactions."""
    if connection.vendor == "sqlite":
        old = Touch.objects.filter(pk__lt=number)
    else:
        # An id that this server has not reached came in a dump, and would pass for the latest for years.
        reached = RawSQL("GREATEST(txid_snapshot_xmax(txid_current_snapshot()), txid_current())", [])
        old = Touch.objects.filter(Q(writer__lt=number) | Q(writer__gt=reached))
    while Touch.objects.filter(pk__in=old.values("pk")[:TRIMMED_AT_ONCE]).delete()[0]:
        pass


def _is_between(start: Place, end: Place) -> Q:
    if connection.vendor == "sqlite":
        return Q(writer=0, pk__gte=start.end)
    return Q(writer__gte=start.end, writer__lt=end.end) | Q(writer__in=start.open) | Q(writer__in=end.open)


@prepared
def _articles_touched(audience: str, start: Place, end: Place) -> QuerySet[Touch, int]:
    touches = Touch.objects.filter(_is_between(start, end), audience=audience)
    return touches.values_list("article", flat=True)[: FEW + 1]


@prepared
def _oldest() -> QuerySet[Touch, int]:
    return Touch.objects.order_by("pk").values_list("pk", flat=True)[:1]


@prepared
def _latest(audience: str) -> QuerySet[Touch, int]:
    return Touch.objects.filter(audience=audience).order_by("-writer", "-pk").values_list("pk", flat=True)[:1]
