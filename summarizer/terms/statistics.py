"""Document frequencies, and the TF-IDF weights that follow from them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from language.document import Document
from language.thesauri.wordnet import wordnet
from summarizer.terms.vector import term_id

BACKGROUND_ARTICLES = 50  # the background counts for this many articles, so it fades as real ones arrive
RARE = 0.002  # the least share of articles in which a term is expected
TAGGED_ARTICLES = 600  # the size of WordNet's tagged corpus, measured in news articles


@dataclass
class TermStatistics:
    """How many articles of one language have each term."""

    articles: int = 0
    with_term: Counter[int] = field(default_factory=Counter)

    def add(self, term_ids: Iterable[int]) -> None:
        """Counts one article, given its distinct terms."""
        self.articles += 1
        self.with_term.update(term_ids)

    def add_document(self, document: Document) -> None:
        self.add(map(term_id, document.term_counts))


def tf_idf(counts: Mapping[str, int], lang: str, statistics: Sequence[TermStatistics]) -> dict[str, float]:
    """Sublinear TF-IDF, over the articles of all `statistics` together. Every weight is above 0."""
    articles = BACKGROUND_ARTICLES + sum(part.articles for part in statistics)
    background, weights = _background(lang), {}
    for term, count in counts.items():
        key, with_term = term_id(term), background.get(term, BACKGROUND_ARTICLES * RARE)
        for part in statistics:
            with_term += part.with_term.get(key, 0)
        weights[term] = (1 + math.log(count)) * math.log(1 + articles / with_term)
    return weights


@cache
def _background(lang: str) -> dict[str, float]:
    """In how many background articles each term that is not rare is expected. Only English has counts."""
    counts = wordnet().term_counts if lang == "en" else {}
    shares = {term: count / (count + TAGGED_ARTICLES) for term, count in counts.items()}
    return {term: BACKGROUND_ARTICLES * share for term, share in shares.items() if share > RARE}
