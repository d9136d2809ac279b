"""Fills a page from lanes in proportion, with no event twice and no subject, source or topic swamping it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from recommender.arrays import Floats, is_among
from recommender.term_table import BUCKETS, TermTable
from summarizer.terms.vector import TermVector

SAME_EVENT = 0.3  # the cosine from which two articles do not share a page, even if grouped apart
# What is left of a score for each article that its source, or its topic, already has on the page.
SOURCE_REPEAT, TOPIC_REPEAT = 0.7, 0.85
SUBJECT_REPEAT = 0.5  # the same, for each related story
# Relations join only close stories, so a wide subject, such as a war, is known by the words that it shares.
ALIKE, ALIKE_REPEAT = 0.06, 0.6  # a cosine, and what is left of a score for each card that is so alike
MOST_OF_A_SUBJECT = 2  # any more wait for the end of the page, or the next one

Why = TypeVar("Why")


@dataclass(eq=False)
class Lane(Generic[Why]):
    """The candidates that serve one interest. A lane with no share only fills what the others leave."""

    why: Why
    share: float
    scores: Floats  # for each candidate; 0 for those that are not in the lane
    limit: float = np.inf
    taken: int = 0


class Slots:
    """A page being filled. It takes the terms, story, source and topic of each candidate.

    Two stories are on one subject if they are a `related` pair, or are both related to a third.
    """

    def __init__(
        self,
        terms: TermTable,
        stories: NDArray,
        sources: NDArray,
        topics: NDArray,
        related: Iterable[tuple[int, int]] = (),
    ) -> None:
        self._terms, self._stories, self._sources, self._topics = terms, stories, sources, topics
        self._worth = np.ones(len(stories))  # falls as a source or topic repeats, and to 0 with its event
        self._spread = np.zeros(BUCKETS, np.float32)
        self._cosines: dict[int, Floats] = {}
        self._on_subject = np.zeros(len(stories), int)  # the cards that each one's subject has so far
        self._related: dict[int, set[int]] = defaultdict(set)
        for one, other in related:
            self._related[one].add(other)
            self._related[other].add(one)

    def count_subject_of(self, story: int) -> None:
        """Note that the story has a card on this page."""
        if near := self._related[story]:
            self._on_subject += is_among(self._stories, near.union(*(self._related[each] for each in near)))
        for row in np.flatnonzero(self._stories == story)[:1].tolist():
            self._worth[self._cosines_of(row) > ALIKE] *= ALIKE_REPEAT

    def keep_apart_from(self, vector: TermVector) -> None:
        """Rule out the other reports of an article's event."""
        self._worth[self._cosines_to(vector) > SAME_EVENT] = 0

    def fill(self, lanes: Sequence[Lane[Why]], places: int) -> list[tuple[int, Why]]:
        """Deal out places by Sainte-Laguë's method, so that the top of the page is in proportion too."""
        placed = self._deal(lanes, places, MOST_OF_A_SUBJECT)
        return placed + self._deal(lanes, places - len(placed), np.inf)

    def _cosines_of(self, row: int) -> Floats:
        if row not in self._cosines:
            self._cosines[row] = self._cosines_to(self._terms.vectors[row])
        return self._cosines[row]

    def _cosines_to(self, vector: TermVector) -> Floats:
        buckets = vector["id"] % BUCKETS
        self._spread[buckets] = vector["weight"]
        cosines: Floats = self._terms.hashed @ self._spread
        self._spread[buckets] = 0
        return cosines

    def _deal(self, lanes: Sequence[Lane[Why]], places: int, of_a_subject: float) -> list[tuple[int, Why]]:
        waiting = list(lanes)
        placed: list[tuple[int, Why]] = []
        while waiting and len(placed) < places:
            lane = max(waiting, key=lambda lane: lane.share / (2 * lane.taken + 1))
            scores = lane.scores * self._worth * SUBJECT_REPEAT**self._on_subject
            scores[self._on_subject >= of_a_subject] = 0
            if lane.taken >= lane.limit or not scores.any():
                waiting.remove(lane)
                continue
            row = int(scores.argmax())
            lane.taken += 1
            placed.append((row, lane.why))
            self._worth[self._sources == self._sources[row]] *= SOURCE_REPEAT
            self._worth[self._topics == self._topics[row]] *= TOPIC_REPEAT
            self._worth[self._stories == self._stories[row]] = 0
            self.count_subject_of(int(self._stories[row]))
            self._worth[self._cosines_of(row) > SAME_EVENT] = 0
        return placed
