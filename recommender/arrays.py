"""The NumPy types and helpers that the recommender's layers share."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ids = NDArray[np.int64]
Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]  # positions in another array


class Lookup:
    """A mapping from integers to numbers that answers for a whole array of keys at once."""

    def __init__(self, sorted_keys: Ids, values: NDArray, default: float = 0) -> None:
        self._keys, self._values, self._default = sorted_keys, values, float(default)

    @classmethod
    def of(cls, values: Mapping[int, float], default: float = 0) -> "Lookup":
        keys = sorted(values)
        return cls(np.array(keys, np.int64), np.array([values[key] for key in keys]), default)

    def __getitem__(self, wanted: Ids) -> Floats:
        if not len(self._keys):
            return np.full(len(wanted), self._default)
        places = np.searchsorted(self._keys[:-1], wanted)
        return np.where(self._keys[places] == wanted, self._values[places], self._default)

    def over(self, distinct: Ids) -> Floats:
        """The same for keys that are sorted and distinct, and quicker when they are many."""
        found = np.full(len(distinct), self._default)
        if len(distinct):
            places = np.searchsorted(distinct[:-1], self._keys)
            is_there = distinct[places] == self._keys
            found[places[is_there]] = self._values[is_there]
        return found


def unit_rows(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    unit: NDArray[np.float32] = rows / np.sqrt(np.einsum("ij,ij->i", rows, rows)).clip(1e-9)[:, None]
    return unit


def is_among(values: Ids, wanted: Collection[int]) -> Mask:
    """`np.isin` for a few hundred values, on which that spends ten times as long."""
    return _is_in_sorted(values, np.sort(np.fromiter(wanted, np.int64, len(wanted))))


def _is_in_sorted(values: Ids, ordered: Ids) -> Mask:
    if not len(ordered):
        return np.zeros(len(values), bool)
    found: Mask = ordered[np.searchsorted(ordered[:-1], values)] == values
    return found


def times_before(values: Ids) -> Rows:
    """For each value, how many times it has come before."""
    if len(values) and np.ptp(values) < 1 << 16:
        values = values.astype(np.uint16)  # which stay distinct, and sort ten times as fast
    order = np.argsort(values, kind="stable")
    ordered, positions = values[order], np.arange(len(values))
    is_first = np.concatenate([[True], ordered[1:] != ordered[:-1]])
    times = np.empty_like(order)
    times[order] = positions - np.maximum.accumulate(positions * is_first)
    return times


@dataclass(frozen=True, eq=False)
class Column:
    """Integers that recur, numbered from 0, so that asking about them takes a table and no sort or search."""

    distinct: Ids  # sorted
    numbers: Rows  # of each entry's value

    @classmethod
    def of(cls, values: Ids) -> "Column":
        return cls(*np.unique(values, return_inverse=True))

    def edited(self, added: Ids, kept: Rows) -> "Column":
        """The `kept` entries, counting the `added` after its own. It is quick if those are few."""
        new = np.unique(added[~_is_in_sorted(added, self.distinct)])
        places = np.searchsorted(self.distinct, new)
        distinct, old = np.insert(self.distinct, places, new), np.ones(len(self.distinct) + len(new), bool)
        old[places + np.arange(len(new))] = False
        numbers = np.concatenate([np.flatnonzero(old)[self.numbers], np.searchsorted(distinct, added)])[kept]
        is_used = np.zeros(len(distinct), bool)
        is_used[numbers] = True
        if is_used.all():
            return Column(distinct, numbers)
        return Column(distinct[is_used], (is_used.cumsum() - 1)[numbers])

    def isin(self, wanted: Collection[int]) -> Mask:
        keys = np.fromiter(wanted, np.int64, len(wanted))
        return Lookup(np.sort(keys), np.ones(len(keys))).over(self.distinct).astype(bool)[self.numbers]

    def spread(self, values: Lookup) -> Floats:
        """Each entry's value."""
        return values.over(self.distinct)[self.numbers]

    def shares_a_value(self, chosen: Mask) -> Mask:
        """The entries that equal one of the `chosen`."""
        found = np.zeros(len(self.distinct), bool)
        found[self.numbers[chosen]] = True
        return found[self.numbers]

    def firsts(self, rows: Rows) -> Rows:
        """Those of `rows` whose value no earlier one has."""
        numbers, positions = self.numbers[rows], np.arange(len(rows))
        first = np.full(len(self.distinct), len(rows))
        np.minimum.at(first, numbers, positions)
        return rows.compress(first[numbers] == positions)

    def best(self, rows: Rows, scores: Floats) -> Rows:
        """Of `rows`, each with its score, the best for each value."""
        numbers, highest = self.numbers[rows], np.full(len(self.distinct), -np.inf)
        np.maximum.at(highest, numbers, scores)
        return self.firsts(rows[scores == highest[numbers]])

    def counts(self, rows: Rows) -> Ids:
        """How many of `rows` have each distinct value."""
        return np.bincount(self.numbers[rows], minlength=len(self.distinct))
