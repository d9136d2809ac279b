"""A log of which articles have changed, so that each process can keep its in-memory mirrors up to date.

Code that changes what a mirror holds calls `note_changed`. Each mirror has a `Follower`, which tells it
which articles to read again. Looking for rows with higher ids would not do: ids are given out before the
commit, so on PostgreSQL a lower one can appear after a higher one.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import Case, QuerySet, When
from django.utils import timezone

from aggregator.models import ArticleChange, ChangeCounter
from aggregator.signals import database_swapped
from database.prepared import prepared

# Beyond this many changed articles a mirror reloads, so their ids always fit in one SQLite query.
MOST_IDS = 10_000
KEPT_FOR = timedelta(days=1)

Position = tuple[int, datetime | None]  # a change's number and time
_EMPTY_LOG: Position = (0, None)

_held_back: ContextVar[set[int] | None] = ContextVar("held_back", default=None)


def note_changed(article_ids: Iterable[int]) -> None:
    """Logs that these articles were changed or deleted, as part of the current transaction.

    It locks the counter until the commit, and waiting for any other lock after that could deadlock. So
    call it as the transaction's last write, or anywhere inside a `changing_articles` block.
    """
    if (held_back := _held_back.get()) is not None:
        held_back.update(article_ids)
    else:
        _append(set(article_ids))


@contextmanager
def changing_articles() -> Iterator[None]:
    """Like `transaction.atomic`, but puts off every `note_changed` until the outermost such block ends."""
    with transaction.atomic():
        if _held_back.get() is not None:
            yield
            return
        token = _held_back.set(article_ids := set[int]())
        try:
            yield
        finally:
            _held_back.reset(token)
        _append(article_ids)


def trim_change_log() -> None:
    """Deletes old changes. The newest stays, or followers that are up to date would lose their place."""
    newest, _ = _end_of_log()
    ArticleChange.objects.filter(noted_at__lt=timezone.now() - KEPT_FOR, number__lt=newest).delete()


class Follower:
    """One mirror's place in the log. Threads that share it need a lock of their own."""

    def __init__(self) -> None:
        self._position: Position | None = None
        database_swapped.connect(self._lose_place)

    @contextmanager
    def changes(self) -> Iterator[set[int] | None]:
        """Gives the ids of the articles changed since the last call, or None if the mirror must reload.

        Update the mirror inside the block. It must reload the first time, after a restore, when the log was
        trimmed past its place, when too much has changed, and when the last block raised an exception.
        """
        position, self._position = self._position, None
        changed, position = (position and _read_after(position)) or (None, _end_of_log())
        yield changed
        self._position = position

    def _lose_place(self, **signal: object) -> None:
        self._position = None


def _append(article_ids: set[int]) -> None:
    if not article_ids:
        return
    with transaction.atomic(savepoint=False):
        if connection.vendor == "postgresql":
            # Checking a foreign key locks the row that it names, and would otherwise happen at the commit.
            connection.check_constraints()
        counter, _ = ChangeCounter.objects.select_for_update().get_or_create(pk=1)
        counter.number += 1
        counter.save()
        listed = sorted(article_ids) if len(article_ids) <= MOST_IDS else None
        ArticleChange.objects.create(number=counter.number, article_ids=listed)


def _end_of_log() -> Position:
    return ArticleChange.objects.values_list("number", "noted_at").last() or _EMPTY_LOG


def _read_after(position: Position) -> tuple[set[int], Position] | None:
    """The ids changed since `position` and the new position, in one query. None if the log cannot say."""
    rows = _changes_from(position[0])
    if len(rows) == MOST_IDS:
        return None
    # The last change seen must still be there. Its time tells it from one that took its number after a
    # rollback or a restore.
    if position != _EMPTY_LOG and (not rows or rows.pop(0)[:2] != position):
        return None
    changed: set[int] = set()
    for number, noted_at, article_ids in rows:
        if number != position[0] + 1 or article_ids is None:
            return None
        changed.update(article_ids)
        position = number, noted_at
    return (changed, position) if len(changed) <= MOST_IDS else None


@prepared
def _changes_from(number: int) -> QuerySet[ArticleChange, tuple]:
    log = ArticleChange.objects.filter(number__gte=number).order_by("number")
    return log.values_list("number", "noted_at", Case(When(number__gt=number, then="article_ids")))[:MOST_IDS]
