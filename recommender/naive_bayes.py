"""A trained multinomial Naive Bayes model (equation 7), and the fit of an article to a reader (11)."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from recommender.term_table import TermTable, Vocabulary
from summarizer.term_vector import TermVector

Floats = NDArray[np.floating]

SHARPNESS = 2  # makes the confidence of a guess roughly its chance of being right


def damped_counts(vectors: Sequence[TermVector], vocabulary: Vocabulary) -> csr_array:
    """A word's tenth use says less than its first."""
    counts = TermTable(vectors).over(vocabulary, "count")
    counts.data = 1 + np.log(counts.data)
    return counts


@dataclass(frozen=True)
class NaiveBayes:
    topics: tuple[str, ...]
    vocabulary: Vocabulary
    log_prior: Floats  # by topic
    log_likelihood: Floats  # by term, then topic

    def posteriors(self, vectors: Sequence[TermVector]) -> Floats:
        """p(topic | article), a row for each. It is all zeros where no term is in the vocabulary."""
        counts = damped_counts(vectors, self.vocabulary)
        lengths = counts.sum(axis=1)[:, None]
        # Words are not independent: at face value, nearly every article is 0.99 of one topic.
        scores = (counts @ self.log_likelihood + self.log_prior) * SHARPNESS / np.sqrt(lengths.clip(1))
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.where(lengths > 0, odds / odds.sum(axis=1, keepdims=True), 0)

    @classmethod
    def from_bytes(cls, stored: bytes | memoryview) -> "NaiveBayes":
        """From a stored TopicClassifier, whose other arrays stay unread."""
        with np.load(BytesIO(stored)) as arrays:
            topics = tuple(arrays["topics"].tolist())
            return cls(topics, arrays["vocabulary"], arrays["log_prior"], arrays["log_likelihood"])


def topic_fit(of_articles: Floats, of_reader: Floats, prior: Floats) -> Floats:
    """Equation 11: the sum over topics of p(topic | reader) p(topic | article) / p(topic)."""
    return of_articles @ (of_reader / prior)
