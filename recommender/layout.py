"""Filling a page: each interest gets its share, no event appears twice, and no source swamps it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from recommender.naive_bayes import Floats
from summarizer.term_vector import TermVector

SAME_EVENT = 0.3  # the cosine from which two articles do not share a page, even if grouped apart
SOURCE_REPEAT = 0.7  # what is left of a score for each article that its source already has on the page

Why = TypeVar("Why")


@dataclass(eq=False)
class Lane(Generic[Why]):
    """The candidates that serve one interest. A lane with no share only fills what the others leave."""

    why: Why
    share: float
    rows: NDArray[np.intp]
    scores: Floats  # for `rows`; positive
    limit: float = np.inf
    taken: int = 0


class Page:
    def __init__(
        self, vectors: Sequence[TermVector], sources: NDArray[np.intp], stories: NDArray[np.int64]
    ) -> None:
        self._vectors = vectors
        self._sources = sources
        self._stories = stories
        self._worth = np.ones(len(vectors))  # falls as a source repeats, and to 0 once tried
        self._postings: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)

    def fill(self, lanes: Sequence[Lane[Why]], places: int) -> list[tuple[int, Why]]:
        """Deal out places by Sainte-Laguë's method, so that the top of the page is in proportion too."""
        waiting = list(lanes)
        placed: list[tuple[int, Why]] = []
        while waiting and len(placed) < places:
            lane = max(waiting, key=lambda lane: lane.share / (2 * lane.taken + 1))
            row = self._take_best(lane) if lane.taken < lane.limit else None
            if row is None:
                waiting.remove(lane)
            else:
                lane.taken += 1
                placed.append((row, lane.why))
        return placed

    def _take_best(self, lane: Lane[Why]) -> int | None:
        scores = lane.scores * self._worth[lane.rows]
        for best in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]:
            row = int(lane.rows[best])
            self._worth[row] = 0
            vector = self._vectors[row]
            terms = list(zip(vector["id"].tolist(), vector["weight"].tolist(), strict=True))
            if not self._repeats_an_event(terms):
                for term, weight in terms:
                    self._postings[term].append((row, weight))
                self._worth[self._sources == self._sources[row]] *= SOURCE_REPEAT
                self._worth[self._stories == self._stories[row]] = 0
                return row
        return None

    def _repeats_an_event(self, terms: list[tuple[int, float]]) -> bool:
        cosines: defaultdict[int, float] = defaultdict(float)
        for term, weight in terms:
            for row, other in self._postings.get(term, ()):
                cosines[row] += weight * other
        return max(cosines.values(), default=0) > SAME_EVENT
