"""How strongly articles feature a reader's keywords."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from recommender.learning import LearnedKeyword
from recommender.naive_bayes import Floats
from recommender.profile import TypedKeyword
from recommender.term_table import TermTable, vocabulary_of
from summarizer.term_vector import term_id

# The words of a phrase may be far apart in an article. Each must weigh this much in it to count.
PHRASE_WORD_WEIGHT = 0.04


def typed_matches(articles: TermTable, keywords: Sequence[TypedKeyword]) -> Iterator[Floats]:
    """For each keyword, the weight in each article of its weakest term: 0 unless all are there."""
    vocabulary = vocabulary_of(term for k in keywords for terms in k.terms.values() for term in terms)
    weights = articles.over(vocabulary, "weight").tocsc()
    for keyword in keywords:
        best = np.zeros(len(articles.vectors))
        for terms in set(keyword.terms.values()):
            weakest = weights[:, np.searchsorted(vocabulary, vocabulary_of(terms))].toarray().min(axis=1)
            best = np.maximum(best, weakest * (len(terms) == 1 or weakest >= PHRASE_WORD_WEIGHT))
        yield best


def learned_matches(articles: TermTable, keywords: Sequence[LearnedKeyword]) -> csr_array:
    """What each keyword (a column) adds to each article's likeness to the reader's history."""
    vocabulary = vocabulary_of(keyword.term for keyword in keywords)
    columns = np.searchsorted(vocabulary, [term_id(keyword.term) for keyword in keywords])
    weights = np.array([keyword.weight for keyword in keywords])
    return articles.over(vocabulary, "weight")[:, columns].multiply(weights).tocsr()
