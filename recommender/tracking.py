"""Algorithm 2: is an article already known to the reader, a development of what they read, or new?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from recommender.naive_bayes import Floats
from recommender.term_table import TermTable, Vocabulary, without
from summarizer.term_vector import TermVector

RELATED = 0.25  # t1; the paper's 0.3 misses nearly half of the reports of one event
REDUNDANT = 0.6  # t2
NEIGHBOURS = 3


@dataclass(frozen=True)
class Tracking:
    """Each array has an item for each candidate."""

    known: NDArray[np.bool_]
    continues: NDArray[np.bool_]
    nearest: NDArray[np.intp]  # the read that it continues
    score: Floats  # the mean similarity to the nearest few reads


def track(candidates: TermTable, reads: Sequence[TermVector], silenced: Vocabulary) -> Tracking:
    """`silenced` terms never make a development, but a copy is still a copy."""
    count = len(candidates.vectors)
    nearest, score = np.zeros(count, np.intp), np.zeros(count)
    if not reads:
        return Tracking(np.zeros(count, bool), np.zeros(count, bool), nearest, score)

    table = TermTable(reads)
    vocabulary = table.vocabulary()
    weights = candidates.over(vocabulary, "weight")
    closest = (weights @ table.over(vocabulary, "weight").T.toarray()).max(axis=1)
    known = closest > REDUNDANT

    near = np.flatnonzero((closest > RELATED) & ~known)
    wanted = TermTable([without(read, silenced) for read in reads]).over(vocabulary, "weight")
    cosines = weights[near] @ wanted.T.toarray()
    continues = np.zeros(count, bool)
    continues[near] = cosines.max(axis=1) > RELATED
    nearest[near] = cosines.argmax(axis=1)
    score[near] = np.sort(cosines, axis=1)[:, -NEIGHBOURS:].mean(axis=1)
    return Tracking(known, continues, nearest, score)
