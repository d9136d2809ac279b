"""A tally's totals, and the lines that they are the sum of.

Each story or article that counts has a line, under its key. Lines are packed in blocks of neighbouring keys,
and only the blocks that change are loaded.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import takewhile

import msgspec
from django.db.models import QuerySet

from stories.models import TallyBlock

KEYS_IN_A_BLOCK = 256
SEARCHED_AT_ONCE = 8  # blocks

Line = tuple[list[str], int]  # the lists in which it counts, and its time in microseconds or 0
Lines = dict[int, Line]

_decode = msgspec.msgpack.Decoder(Lines).decode


class Counts:
    """What a tally has stored, with changes that it has not."""

    def __init__(self, tally_id: int | None, totals: Mapping[str, int], newest: Mapping[str, int]) -> None:
        self.totals, self._newest = Counter(totals), dict(newest)
        self.changed: dict[int, TallyBlock] = {}  # by number; one that has lost all its lines has no `lists`
        self.has_read_blocks = False
        self._stored = TallyBlock.objects.filter(tally=tally_id) if tally_id else TallyBlock.objects.none()
        self._lost: dict[str, int] = {}  # by list, the time of the newest line if that was taken off

    def replace(self, keys: Iterable[int], lines: Mapping[int, Line]) -> None:
        """Gives these keys the `lines`. Those without one no longer count."""
        by_block, added = defaultdict(list), list[str]()
        for key in keys:
            by_block[key // KEYS_IN_A_BLOCK].append(key)
        blocks = self._load(by_block)
        for number, wanted in by_block.items():
            block = blocks.get(number, {})
            if not (differing := [key for key in wanted if block.get(key) != lines.get(key)]):
                continue
            for key in differing:
                if old := block.pop(key, None):
                    self._take_off(*old)
                if new := lines.get(key):
                    block[key] = new
                    added += new[0]
                    if new[1]:
                        self._note_time(*new)
            self.changed[number] = _packed(number, block)
        self.totals.update(added)

    def newest(self) -> dict[str, int]:
        """By list, the latest time among its lines."""
        lost = [name for name, at in self._lost.items() if self.totals[name] and self._of(name) < at]
        for newest, block in self._naming(lost):
            if all(self._of(name) >= newest for name in lost):
                break
            for line in block.values():
                self._note_time(*line)
        self._lost.clear()
        return {name: at for name, at in self._newest.items() if at and self.totals[name]}

    def keys_in(self, name: str, since: int = 0) -> set[int]:
        """Those whose lines name the list, and have no earlier time than `since`."""
        blocks = takewhile(lambda each: each[0] >= since, self._naming([name] if self.totals[name] else []))
        lines = (line for _newest, block in blocks for line in block.items())
        return {key for key, (lists, at) in lines if name in lists and at >= since}

    def _of(self, name: str) -> int:
        return self._newest.get(name, 0)

    def _note_time(self, lists: list[str], at: int) -> None:
        for name in lists:
            if at > self._newest.get(name, 0):
                self._newest[name] = at

    def _take_off(self, lists: list[str], at: int) -> None:
        self.totals.subtract(lists)
        for name in lists:
            if at and at == self._of(name):
                self._lost[name] = max(self._newest.pop(name), self._lost.get(name, 0))

    def _read(self, **which: object) -> QuerySet[TallyBlock]:
        self.has_read_blocks |= not self._stored.query.is_empty()
        return self._stored.filter(**which)

    def _load(self, numbers: Collection[int]) -> dict[int, Lines]:
        packed = {number: self.changed[number].packed for number in numbers if number in self.changed}
        if missing := [number for number in numbers if number not in packed]:
            packed.update(self._read(number__in=missing).values_list("number", "packed"))
        return {number: _decode(zlib.decompress(each)) for number, each in packed.items()}

    def _naming(self, names: Collection[str]) -> Iterator[tuple[int, Lines]]:
        """The blocks that may name one of these lists, each with its latest time, the latest first."""
        if not names:
            return
        needles = tuple(_between_breaks([name]) for name in names)
        times = dict(self._read(lists__has_any=needles).values_list("number", "newest"))
        for number, block in self.changed.items():
            if any(needle in block.lists for needle in needles):
                times[number] = block.newest
            else:
                times.pop(number, None)
        numbers = sorted(times, key=times.__getitem__, reverse=True)
        for start in range(0, len(numbers), SEARCHED_AT_ONCE):
            blocks = self._load(batch := numbers[start : start + SEARCHED_AT_ONCE])
            yield from ((times[number], blocks.get(number, {})) for number in batch)


def _packed(number: int, block: Lines) -> TallyBlock:
    names = {name for lists, _at in block.values() for name in lists}
    return TallyBlock(
        number=number,
        newest=max((at for _lists, at in block.values()), default=0),
        lists=_between_breaks(names),
        packed=zlib.compress(msgspec.msgpack.encode(block), level=1),
    )


def _between_breaks(names: Collection[str]) -> str:
    return "\n".join(["", *names, ""]) if names else ""
