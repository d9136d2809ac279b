"""Reads and trims the log of touches, which `triggers` writes.

SQLite has one writer at a time, so ids are in the order of commits. PostgreSQL's are not. There a place in
the log is a snapshot of which transactions had ended, so that writers need wait for no lock.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import connection
from django.db.models import Q

from aggregator.models import Article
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
    if connection.vendor == "sqlite":
        is_unseen = Q(writer=0, pk__gte=start.end)
    else:
        ended_since = Q(writer__gte=start.end, writer__lt=end.end)
        is_unseen = ended_since | Q(writer__in=[*start.open, *end.open])
    touches = Touch.objects.filter(is_unseen, audience__in=["", *audiences])
    columns = touches.values_list("article", "twin_key", "story")
    if len(rows := list(columns[: FEW + 1])) > FEW:
        if is_most(touches.values("article").distinct().count()):
            return None
        rows = list(columns.distinct())
    return Touched(*(set(filter(None, column)) for column in zip(*rows, strict=True)))


def is_most(articles: int) -> bool:
    """Whether so many are quicker to count with all the others."""
    return articles > FEW and articles > WORTH_A_RECOUNT * Article.objects.count()


def trim_before(number: int) -> None:
    """Deletes the touches that a place with this `needs_from` has behind it, in short transactions."""
    old = Touch.objects.filter(**{"pk__lt" if connection.vendor == "sqlite" else "writer__lt": number})
    while Touch.objects.filter(pk__in=old.values("pk")[:TRIMMED_AT_ONCE]).delete()[0]:
        pass
