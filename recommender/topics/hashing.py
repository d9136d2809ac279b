"""Turns texts into rows of buckets: the features of scikit-learn's `HashingVectorizer`, on whole arrays.

That class makes a string of every n-gram, which is many times slower. Stored weights go by these buckets, so
the hash must never change.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

BUCKETS = 1 << 16

Places = NDArray[np.intp]
Hashes = NDArray[np.uint32]

_SPACES = re.compile(r"\s\s+")


class Rows(NamedTuple):
    """Rows of buckets, in a quarter of the memory that their matrix takes."""

    buckets: NDArray[np.uint16]
    bounds: NDArray[np.int32]  # where each row starts, and the last ends

    def matrix(self) -> csr_array:
        """It has a 1 for each bucket of each row."""
        cells = np.ones(len(self.buckets), np.float32), self.buckets.astype(np.int32), self.bounds
        return csr_array(cells, shape=(len(self.bounds) - 1, BUCKETS))


def ngram_buckets(texts: Sequence[str], sizes: Iterable[int]) -> Rows:
    """A row for each text, with the bucket of each run of characters of these sizes."""
    texts = [_SPACES.sub(" ", text) for text in texts]
    data = "".join(texts).encode(errors="replace")
    rows = np.repeat(np.arange(len(texts)), [*map(len, texts)])
    # In UTF-8, the bytes that carry on a character start with the bits 10.
    starts = np.append(np.flatnonzero(np.frombuffer(data, np.uint8) >> 6 != 0b10), len(data))
    cells = []
    for size in sizes:
        first = np.flatnonzero(rows[: max(len(rows) - size + 1, 0)] == rows[size - 1 :])
        cells.append(_cells(rows[first], _murmur(data, starts[first], starts[first + size])))
    return _rows(np.concatenate(cells), len(texts))


def id_buckets(ids: Sequence[NDArray[np.uint32]]) -> Rows:
    """A row for each array, with the bucket of each of its numbers, written in digits."""
    data = "".join([f"{each} " for row in ids for each in row.tolist()]).encode()
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord(" "))
    rows = np.repeat(np.arange(len(ids)), [*map(len, ids)])
    return _rows(_cells(rows, _murmur(data, np.append(0, ends + 1)[:-1], ends)), len(ids))


def _cells(rows: Places, hashes: Hashes) -> Places:
    cells: Places = rows * BUCKETS + np.abs(hashes.view(np.int32)) % BUCKETS
    return cells


def _rows(cells: Places, height: int) -> Rows:
    cells.sort()
    cells = cells[np.diff(cells, prepend=-1) > 0]
    bounds = np.searchsorted(cells, np.arange(height + 1) * BUCKETS).astype(np.int32)
    return Rows((cells % BUCKETS).astype(np.uint16), bounds)


def _murmur(data: bytes, starts: Places, ends: Places) -> Hashes:
    """The 32-bit MurmurHash3, with seed 0, of each span of `data`."""
    words = np.ndarray(len(data) + 1, "<u4", data + bytes(4), strides=1)  # the four bytes from each place
    lengths = (ends - starts).astype(np.uint32)
    hashes = np.zeros(len(starts), np.uint32)
    for offset in range(0, int(lengths.max(initial=0)) - 3, 4):
        long = np.flatnonzero(lengths >= offset + 4)
        mixed = hashes[long] ^ _scrambled(words[starts[long] + offset])
        hashes[long] = _rotated(mixed, 13) * 5 + 0xE6546B64
    rest = lengths & 3
    hashes ^= _scrambled(words[ends - rest] & ((1 << 8 * rest) - 1)) ^ lengths
    for shift, factor in (16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, 1):
        hashes ^= hashes >> shift
        hashes *= factor
    return hashes


def _scrambled(words: Hashes) -> Hashes:
    return _rotated(words * 0xCC9E2D51, 15) * 0x1B873593


def _rotated(words: Hashes, bits: int) -> Hashes:
    rotated: Hashes = words << np.uint32(bits) | words >> np.uint32(32 - bits)
    return rotated
