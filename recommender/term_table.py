"""Turns articles' term vectors (TF-IDF) into sparse matrices, so that many are compared at once."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from summarizer.terms.vector import TermVector, term_id, unpack

Vocabulary = NDArray[np.uint32]  # term ids, sorted

BUCKETS = 1 << 18  # two full articles then share a bucket by chance about one time in seven
_SIEVE_MASK, _WORTH_A_SIEVE = (1 << 20) - 1, 2000


def vocabulary_of(terms: Iterable[str]) -> Vocabulary:
    return np.unique(np.array([term_id(term) for term in terms], np.uint32))


class TermTable:
    """Term vectors, as the rows of a matrix."""

    def __init__(self, vectors: Sequence[TermVector]) -> None:
        self.vectors = vectors
        # np.concatenate compares the fields of every array, and is far slower.
        self._rows = unpack(b"".join([vector.tobytes() for vector in vectors]))
        self._ids = np.ascontiguousarray(self._rows["id"])
        self._starts = np.cumsum([0, *map(len, vectors)])

    def vocabulary(self) -> Vocabulary:
        return np.unique(self._ids)

    @cached_property
    def hashed(self) -> csr_array:
        """The weights, with terms hashed to columns that all tables share. Exact enough for cosines."""
        return self._matrix((self._ids % BUCKETS).astype(np.int32), BUCKETS)

    def beside(self, other: "TermTable") -> tuple[csr_array, csr_array]:
        """Both tables' `hashed`, without the columns that `other` lacks. SciPy takes time for each column."""
        buckets, of_other = self._ids % BUCKETS, other._ids % BUCKETS
        columns = np.zeros(BUCKETS, np.int32)
        columns[of_other] = np.arange(1, len(of_other) + 1)  # the first is for all the rest
        return self._matrix(columns[buckets], len(of_other) + 1), other._matrix(
            columns[of_other], len(of_other) + 1
        )

    def over(self, vocabulary: Vocabulary, value: Literal["count", "weight"]) -> csr_array:
        """A row for each vector, and a column for each term of `vocabulary`."""
        hits = np.arange(len(self._ids) if len(vocabulary) else 0)
        if (
            len(hits) > _WORTH_A_SIEVE
        ):  # a table of the low bits rules most terms out before the slower search
            sieve = np.zeros(_SIEVE_MASK + 1, bool)
            sieve[vocabulary & _SIEVE_MASK] = True
            hits = np.flatnonzero(sieve[self._ids & _SIEVE_MASK])
        columns = np.searchsorted(vocabulary[:-1], self._ids[hits])
        exact = vocabulary[columns] == self._ids[hits]
        hits, columns = hits[exact], columns[exact]
        return csr_array(
            (self._rows[value][hits].astype(np.float32), columns, np.searchsorted(hits, self._starts)),
            shape=(len(self.vectors), len(vocabulary)),
        )

    def _matrix(self, columns: NDArray[np.int32], width: int) -> csr_array:
        weights = self._rows["weight"].astype(np.float32)
        return csr_array((weights, columns, self._starts.astype(np.int32)), (len(self.vectors), width))


def heaviest(vector: TermVector, count: int) -> TermVector:
    return vector[np.argsort(-vector["weight"].astype(np.float32), kind="stable")[:count]]


def without(vector: TermVector, terms: Vocabulary) -> TermVector:
    """Drops `terms`. The others keep their weights, so this never makes two articles more alike."""
    return vector[~np.isin(vector["id"], terms)] if len(terms) else vector
