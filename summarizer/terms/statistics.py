"""Document frequencies, and the TF-IDF weights that follow from them."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from language.document import Document
from language.thesauri.wordnet import wordnet
from summarizer.terms.vector import TermIds, term_ids

BACKGROUND_ARTICLES = 50  # the background counts for this many articles, so it fades as real ones arrive
RARE = 0.002  # the least share of articles in which a term is expected
TAGGED_ARTICLES = 600  # the size of WordNet's tagged corpus, measured in news articles
MERGED_AT_ONCE = 1000  # articles


class TermStatistics:
    """How many articles of one language have each term.

    The counts are in arrays, which take a tenth of a dictionary's memory, and are merged in bulk.
    """

    def __init__(self) -> None:
        self.articles = 0
        self._ids, self._counts = np.zeros(0, np.uint32), np.zeros(0, np.int32)  # sorted by id
        self._unmerged: list[TermIds] = []

    def add(self, ids: TermIds) -> None:
        """Counts one article, given its distinct terms."""
        self.articles += 1
        self._unmerged.append(ids)
        if len(self._unmerged) >= MERGED_AT_ONCE:
            self._merge()

    def add_document(self, document: Document) -> None:
        self.add(term_ids(document.term_counts))

    def with_terms(self, ids: TermIds) -> NDArray[np.int32]:
        """For each term, how many articles have it."""
        if self._unmerged:
            self._merge()
        places, is_known = self._find(ids)
        counts = np.zeros(len(ids), np.int32)
        counts[is_known] = self._counts[places[is_known]]
        return counts

    def _merge(self) -> None:
        ids, counts = np.unique(np.concatenate(self._unmerged), return_counts=True)
        self._unmerged = []
        places, is_known = self._find(ids)
        self._counts[places[is_known]] += counts[is_known]
        self._ids = np.insert(self._ids, places[~is_known], ids[~is_known])
        self._counts = np.insert(self._counts, places[~is_known], counts[~is_known])

    def _find(self, ids: TermIds) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """Where each term is or belongs, and whether it is there."""
        places = self._ids.searchsorted(ids)
        return places, self._ids.searchsorted(ids, "right") > places


def tf_idf(counts: Mapping[str, int], lang: str, statistics: Sequence[TermStatistics]) -> dict[str, float]:
    """Sublinear TF-IDF, over the articles of all `statistics` together. Every weight is above 0."""
    articles = BACKGROUND_ARTICLES + sum(part.articles for part in statistics)
    background, ids = _background(lang), term_ids(counts)
    with_term = np.array([background.get(term, BACKGROUND_ARTICLES * RARE) for term in counts])
    for part in statistics:
        with_term += part.with_terms(ids)
    weights = (1 + np.log([*counts.values()])) * np.log(1 + articles / with_term)
    return dict(zip(counts, weights.tolist(), strict=True))


@cache
def _background(lang: str) -> dict[str, float]:
    """In how many background articles each term that is not rare is expected. Only English has counts."""
    counts = wordnet().term_counts if lang == "en" else {}
    shares = {term: count / (count + TAGGED_ARTICLES) for term, count in counts.items()}
    return {term: BACKGROUND_ARTICLES * share for term, share in shares.items() if share > RARE}
