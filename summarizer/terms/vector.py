"""An article's terms as a packed array, which is how every later step reads them."""

import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

# `weight` is TF-IDF at unit length. Rows run from the best keyword down: KLC's ranking, then TF-IDF.
TERM = np.dtype([("id", "<u4"), ("count", "u1"), ("weight", "<f2")])
TermVector = NDArray[np.void]
TermIds = NDArray[np.uint32]


def term_id(term: str) -> int:
    """A term's id. It is a hash, so that workers need no shared dictionary."""
    return zlib.crc32(term.encode())


def term_ids(terms: Iterable[str]) -> TermIds:
    return np.fromiter(map(zlib.crc32, map(str.encode, terms)), np.uint32)


def unpack(stored: bytes | memoryview) -> TermVector:
    return np.frombuffer(stored, TERM)
