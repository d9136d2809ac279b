"""How alike two groups of articles are: the average over their pairs, worked out from their centroids."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from language.embeddings import unpack
from stories.grouping.item import Item

MOST_MEMBERS = 60


@dataclass(frozen=True, slots=True)
class Centroid:
    weights: dict[int, float]
    embedding: NDArray[np.float32]
    day: float


def centroid_of(items: Sequence[Item]) -> Centroid:
    weights: dict[int, float] = {}
    for item in items:
        for term, weight in zip(item.sketch.terms.tolist(), item.sketch.weights.tolist(), strict=True):
            weights[term] = weights.get(term, 0) + weight / len(items)
    return Centroid(
        weights,
        unpack([item.embedding for item in items]).mean(axis=0),
        sum(i.day for i in items) / len(items),
    )


def affinity(first: Centroid, second: Centroid) -> float:
    """Above zero for one story."""
    words = sum(
        first.weights[term] * second.weights[term] for term in first.weights.keys() & second.weights.keys()
    )
    return words * 0.9 ** abs(first.day - second.day) - 0.15
