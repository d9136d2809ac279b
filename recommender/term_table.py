"""Many term vectors at once, as sparse matrices."""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from summarizer.term_vector import TermVector, term_id, unpack

Vocabulary = NDArray[np.uint32]  # term ids, sorted

_SIEVE_MASK = (1 << 20) - 1


def vocabulary_of(terms: Iterable[str]) -> Vocabulary:
    return np.unique(np.array([term_id(term) for term in terms], np.uint32))


class TermTable:
    def __init__(self, vectors: Sequence[TermVector]) -> None:
        self.vectors = vectors
        # np.concatenate compares the fields of every array, and is far slower.
        self._rows = unpack(b"".join([vector.tobytes() for vector in vectors]))
        self._ids = np.ascontiguousarray(self._rows["id"])
        self._starts = np.cumsum([0, *map(len, vectors)])

    def vocabulary(self) -> Vocabulary:
        return np.unique(self._ids)

    def over(self, vocabulary: Vocabulary, value: Literal["count", "weight"]) -> csr_array:
        """A row for each vector, and a column for each term of `vocabulary`."""
        # A table of the low bits rules most terms out before the slower binary search.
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


def without(vector: TermVector, terms: Vocabulary) -> TermVector:
    """The other terms keep their weights, so taking one out never makes two articles more alike."""
    return vector[~np.isin(vector["id"], terms)] if len(terms) else vector
