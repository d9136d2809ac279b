"""Embeddings for the whole index, kept at a byte a dimension."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from language.embeddings import DIMENSIONS
from recommender.arrays import Floats, Mask, Rows
from recommender.pool.meanings import Total

CHUNK = 256  # embeddings that fit the processor's cache as floats
FEW_DIRECTIONS = 3  # up to so many, a product with each is quicker than one with them all


@dataclass(frozen=True, eq=False)
class PackedEmbeddings:
    """One block's. Only the articles that have one take up room, so a model that is not used is free."""

    present: Mask
    values: NDArray[np.int8]
    scales: NDArray[np.float32]  # which bring them to unit length

    @classmethod
    def of(cls, packed: Sequence[bytes | memoryview]) -> Self:
        values = np.frombuffer(b"".join(packed), np.int8).reshape(-1, DIMENSIONS)
        lengths = np.sqrt(np.einsum("ij,ij->i", values, values, dtype=np.float32))
        return cls(np.array([*map(bool, packed)], bool), values, 1 / lengths.clip(1))

    @classmethod
    def joined(cls, parts: Sequence[Self], kept: Rows) -> Self:
        """The `kept` articles of all the parts, counted end to end."""
        places = _places_in(parts)[kept]
        held = places[places >= 0]
        values = np.concatenate([part.values for part in parts])[held]
        return cls(places >= 0, values, np.concatenate([part.scales for part in parts])[held])

    def products(self, directions: NDArray[np.float32]) -> Floats:
        """By direction, then embedding: their dot product."""
        found = np.zeros((len(directions), len(self.values)), np.float32)
        wanted = np.flatnonzero(directions.any(axis=1)).tolist()
        for start in range(0, len(self.values), CHUNK) if wanted else ():
            columns = slice(start, start + CHUNK)
            chunk = self.values[columns].astype(np.float32)
            if len(wanted) > FEW_DIRECTIONS:
                found[:, columns] = (chunk @ directions.T).T
            else:
                for n in wanted:
                    np.dot(chunk, directions[n], out=found[n, columns])
        return found * self.scales


class RowEmbeddings:
    """Several blocks' embeddings, as the rows of the index have them."""

    def __init__(self, parts: Sequence[PackedEmbeddings], places: Rows) -> None:
        """`places` has each row's article, counting the parts end to end."""
        self._parts, self._places = parts, _places_in(parts)[places]
        self.present: Mask = self._places >= 0
        self.rows: Rows = np.flatnonzero(self.present)

    def total(self, rows: Rows) -> Total:
        """Of those among the rows that have an embedding."""
        places, total = self._places[rows], Total()
        for part in self._parts:
            own = places[(places >= 0) & (places < len(part.values))]
            vector = part.scales[own] @ part.values[own].astype(np.float32)
            places, total = places - len(part.values), Total(total.vector + vector, total.articles + len(own))
        return total

    def products(self, directions: Floats) -> Floats:
        """By direction, then each of `rows`: their dot product."""
        found = [part.products(directions.astype(np.float32)) for part in self._parts]
        return np.concatenate(found, axis=1).take(self._places[self.rows], axis=1)


def _places_in(parts: Sequence[PackedEmbeddings]) -> Rows:
    """Where each article's embedding is among them all, or -1."""
    present = np.concatenate([part.present for part in parts])
    return np.where(present, present.cumsum() - 1, -1)
