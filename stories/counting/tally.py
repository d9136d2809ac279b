"""Keeps stored counts up to date. It waits until they are asked for, so an arrival costs nothing per reader.

Processes share a tally without a lock: each works the counts out, and the first to store them wins.
"""

import hashlib
import threading
import time
from abc import ABC, abstractmethod
from array import array
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Set
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import islice
from typing import TypeVar
from weakref import WeakValueDictionary

from django.db import DatabaseError, connection, transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from accounts.models import User
from database.prepared import prepared
from stories.counting.blocks import Counts, Lines
from stories.counting.touches import Place, Touched, end_of_log, is_most, touched_between, trim_before
from stories.models import Tally, TallyBlock, Touch

AT_ONCE = 1000  # keys
KEPT_FOR = timedelta(days=14)  # unused. The log is kept for as long as any tally needs it

T = TypeVar("T")
Choice = tuple[str, int | str, str]  # its kind, what it is about, and what was chosen

_turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_giving_turns = threading.Lock()


class Counting(ABC):
    """What a tally counts: stories or articles, which go by their keys, in lists that go by their names."""

    name: str  # of the tally
    reader: User | None = None
    audiences: Collection[str] = ()  # whose touches matter, besides everyone's
    # All that the counts depend on and that no trigger logs is in one of these two.
    basis: object = ()  # a new `repr` means a recount
    choices: Set[Choice] = frozenset()  # one that comes or goes touches the `articles_under` it

    def articles_under(self, choices: Collection[Choice]) -> Iterable[int]:
        return ()

    def choices_held(self) -> bool:
        """Asked after counting, for any choices that counting reads again."""
        return True

    @abstractmethod
    def every_key(self) -> Iterable[int]:
        """In order, all that might count."""

    @abstractmethod
    def keys_for(self, touched: Touched) -> set[int]:
        """All whose lines may have changed."""

    @abstractmethod
    def lines_of(self, keys: list[int]) -> Lines:
        """Of those of them that count in any list."""


def totals_of(counting: Counting) -> Counter[str]:
    """By list."""
    return ask(counting, lambda counts: counts.totals)


def ask(counting: Counting, question: Callable[[Counts], T]) -> T:
    """Brings the tally up to date, and answers from it. What `question` changes is not stored."""
    with _turn_at(counting.name):
        while True:
            # The row comes first, as it keeps the log from being trimmed.
            tally = next(iter(_named(counting.name)), None) or _start(counting)
            answer = question(counts := _up_to_date(tally, counting))
            # If another process has written meanwhile, the blocks may not have been those of the totals.
            if not counts.has_read_blocks or _revision(tally.pk) == [tally.revision]:
                return answer


def has_been_counted(counting: Counting) -> bool:
    """If not, `ask` would count from nothing, or wait for a thread that is doing so."""
    return any(tally.basis == _basis(counting, end_of_log()) for tally in _named(counting.name))


def forget_unused_tallies() -> None:
    """Deletes them, and the touches that no other tally needs."""
    _forget(counted_at__lt=timezone.now() - KEPT_FOR)


def forget_counts_of(reader_id: int) -> None:
    """For a reader who was deleted. The log names their articles, so all who need that must count again."""
    _forget()
    Touch.objects.filter(audience=f"reader:{reader_id}").delete()


def in_order(rows: QuerySet, key: str) -> Iterable[int]:
    """The distinct values of a column, in eight bytes each."""
    return array("q", rows.values_list(key, flat=True).order_by(key).distinct().iterator())


def in_batches(values: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(values)
    while batch := list(islice(rest, AT_ONCE)):
        yield batch


def _turn_at(name: str) -> threading.Lock:
    """Threads take turns, or each reload during a recount would start another."""
    with _giving_turns:
        return _turns.setdefault(name, threading.Lock())


@prepared
def _named(name: str) -> QuerySet[Tally]:
    return Tally.objects.filter(name=name)


@prepared
def _revision(tally_id: int) -> QuerySet[Tally, int]:
    return Tally.objects.filter(pk=tally_id).values_list("revision", flat=True)


def _start(counting: Counting) -> Tally:
    tally = Tally(name=counting.name, reader=counting.reader)
    with suppress(DatabaseError):  # a full disk must not stop anyone reading
        tally, _is_new = Tally.objects.get_or_create(name=tally.name, defaults={"reader": tally.reader})
    return tally


def _basis(counting: Counting, end: Place) -> str:
    return hashlib.sha256(repr((end.server, counting.basis)).encode()).hexdigest()


def _up_to_date(tally: Tally, counting: Counting) -> Counts:
    """What changes while it counts is after `end`, and so is counted again the next time."""
    began, end = time.monotonic(), end_of_log()
    basis, changed = _basis(counting, end), counting.choices ^ set(map(tuple, tally.choices))
    touched = _touched(tally, counting, end, changed) if basis == tally.basis else None
    keys: Iterable[int]
    if touched is None:
        counts, keys = Counts(None, {}, {}), counting.every_key()
    else:
        counts = Counts(tally.pk, tally.totals, tally.newest)
        if not (touched.articles or changed):
            return counts
        with _by_index():
            keys = sorted(counting.keys_for(touched))
    for batch in in_batches(keys):
        with _by_index():
            counts.replace(batch, counting.lines_of(batch))
    fields = {"totals": +counts.totals, "newest": counts.newest(), "place": end, "needs_from": end.needs_from}
    if tally.pk and counting.choices_held():
        with suppress(DatabaseError), _waiting_at_most(time.monotonic() - began):
            _store(tally, counts, touched is None, basis=basis, choices=list(counting.choices), **fields)
    return counts


def _touched(tally: Tally, counting: Counting, end: Place, changed: Collection[Choice]) -> Touched | None:
    """None if it is quicker to count everything again."""
    touched = touched_between(Place(*tally.place), end, counting.audiences)
    if not (touched and changed):
        return touched
    touched.articles.update(filter(None, counting.articles_under(changed)))
    return None if is_most(len(touched.articles)) else touched


def _store(tally: Tally, counts: Counts, is_recount: bool, **fields: object) -> None:
    with transaction.atomic():
        unchanged = Tally.objects.filter(pk=tally.pk, revision=tally.revision)
        if not unchanged.update(revision=tally.revision + 1, counted_at=timezone.now(), **fields):
            return
        (tally.blocks.all() if is_recount else tally.blocks.filter(number__in=list(counts.changed))).delete()
        for block in counts.changed.values():
            block.tally = tally
        TallyBlock.objects.bulk_create([block for block in counts.changed.values() if block.lists], 200)
    tally.revision += 1


@contextmanager
def _by_index() -> Iterator[None]:
    """For queries that look up some keys. PostgreSQL would read whole tables for each batch of them."""
    if connection.vendor != "postgresql":
        yield
        return
    with transaction.atomic(), connection.cursor() as cursor:
        plans = ("enable_seqscan", "enable_hashjoin", "enable_mergejoin", "jit")
        cursor.execute(
            "".join(f"SET LOCAL {each} = off;" for each in plans) + "SET LOCAL random_page_cost = 0"
        )
        yield


@contextmanager
def _waiting_at_most(seconds: float) -> Iterator[None]:
    """For SQLite's one write lock. Storing counts is worth no longer a wait than they took to work out."""
    if connection.vendor != "sqlite":
        yield
        return
    database = connection.connection
    (usual,) = database.execute("PRAGMA busy_timeout").fetchone()
    database.execute(f"PRAGMA busy_timeout = {min(usual, round(1000 * seconds))}")
    try:
        yield
    finally:
        database.execute(f"PRAGMA busy_timeout = {usual}")


def _forget(**which: object) -> None:
    end = end_of_log()  # first, since a tally that starts after the next query will need all from here
    with transaction.atomic():
        ids = Tally.objects.filter(**which).order_by("pk").select_for_update().values_list("pk", flat=True)
        Tally.objects.filter(pk__in=list(ids)).delete()
    needed = Tally.objects.aggregate(first=Min("needs_from", default=end.needs_from))["first"]
    trim_before(min(needed, end.needs_from))
