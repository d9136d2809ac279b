"""How strongly articles feature a reader's keywords."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from recommender.learning import LearnedKeyword
from recommender.naive_bayes import Floats
from recommender.profile import TypedKeyword
from recommender.term_table import TermTable, vocabulary_of
from summarizer.term_vector import term_id
from summarizer.word_pairs import has_phrase, marks_of


def typed_matches(
    articles: TermTable, pairs: Sequence[bytes], keywords: Sequence[TypedKeyword]
) -> Iterator[Floats]:
    """For each keyword, the weight in each article of its weakest term: 0 unless they stand together."""
    vocabulary = vocabulary_of(term for k in keywords for terms in k.terms.values() for term in terms)
    weights = articles.over(vocabulary, "weight").tocsc()
    for keyword in keywords:
        best = np.zeros(len(articles.vectors))
        for terms in set(keyword.terms.values()):
            weakest = weights[:, np.searchsorted(vocabulary, vocabulary_of(terms))].toarray().min(axis=1)
            if marks := marks_of(terms):
                weakest[
                    [row for row in map(int, np.flatnonzero(weakest)) if not has_phrase(pairs[row], marks)]
                ] = 0
            best = np.maximum(best, weakest)
        yield best


def learned_matches(articles: TermTable, keywords: Sequence[LearnedKeyword]) -> csr_array:
    """What each keyword (a column) adds to each article's likeness to the reader's history."""
    vocabulary = vocabulary_of(keyword.term for keyword in keywords)
    columns = np.searchsorted(vocabulary, [term_id(keyword.term) for keyword in keywords])
    weights = np.array([keyword.weight for keyword in keywords])
    return articles.over(vocabulary, "weight")[:, columns].multiply(weights).tocsr()
