"""Multinomial Naive Bayes over topics, and how well an article's topics fit a reader's.

From section 4.1 of the PNFS paper. scikit-learn estimates the likelihoods. The paper's choice of vocabulary
and our seed words are added here. The model is plain arrays, which pages apply without the library.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO

import numpy as np
from scipy.sparse import csr_array

from recommender.arrays import Floats
from recommender.term_table import TermTable, Vocabulary
from summarizer.terms.vector import TermVector

ARTICLES_PER_TOPIC = 5000
WORDS_PER_ARTICLE = 50
WORDS_PER_TOPIC = 1000
SMOOTHING = 1  # pseudo-counts for the average term, as in equation 9
SEED_SHARE = 0.3  # of each topic's words, drawn from its seed list
PRIOR_ARTICLES = 50  # added to every topic, so that the first few labels do not set the prior
UNLABELLED_PRIOR = 0.3  # the size of a topic with no labelled feed, against the mean of the others
SHARPNESS = 2  # makes the confidence of a guess roughly its chance of being right

Examples = Mapping[str, Sequence[TermVector]]  # by topic, newest first
Seeds = Mapping[str, Vocabulary]  # by topic


def damped_counts(vectors: Sequence[TermVector], vocabulary: Vocabulary) -> csr_array:
    """Term counts on a log scale, as a word's tenth use says less than its first."""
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
        """Equation 7: a row of p(topic | article) for each vector, or of zeros if no term of it is known."""
        counts = damped_counts(vectors, self.vocabulary)
        lengths = counts.sum(axis=1)[:, None]
        # Words are not independent: at face value, nearly every article is 0.99 of one topic.
        scores = (counts @ self.log_likelihood + self.log_prior) * SHARPNESS / np.sqrt(lengths.clip(1))
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.where(lengths > 0, odds / odds.sum(axis=1, keepdims=True), 0)

    @classmethod
    def from_bytes(cls, stored: bytes | memoryview) -> "NaiveBayes":
        """Reads only its own arrays from a stored TopicClassifier."""
        with np.load(BytesIO(stored)) as arrays:
            topics = tuple(arrays["topics"].tolist())
            return cls(topics, arrays["vocabulary"], arrays["log_prior"], arrays["log_likelihood"])


def topic_fit(of_articles: Floats, of_reader: Floats, prior: Floats) -> Floats:
    """Equation 11: the sum over topics of p(topic | reader) p(topic | article) / p(topic)."""
    return of_articles @ (of_reader / prior)


def topic_words(
    articles: Sequence[TermVector], per_article: int = WORDS_PER_ARTICLE, per_topic: int = WORDS_PER_TOPIC
) -> Vocabulary:
    """Algorithm 1: the terms that are most often among the best keywords of one topic's articles."""
    keywords = np.concatenate([article["id"][:per_article] for article in articles])
    terms, lists = np.unique(keywords, return_counts=True)
    return np.sort(terms[np.argsort(-lists, kind="stable")[:per_topic]])


def fit(examples: Examples, seeds: Seeds) -> NaiveBayes:
    """A model of every topic that has examples or seeds, those with seeds first."""
    examples = {topic: found[:ARTICLES_PER_TOPIC] for topic, found in examples.items() if found}
    topics = tuple(dict.fromkeys([*seeds, *examples]))
    vocabulary = np.unique(np.concatenate([*seeds.values(), *map(topic_words, examples.values())]))

    likelihood = _likelihoods(examples, topics, vocabulary)
    for topic, terms in seeds.items():
        row = likelihood[topics.index(topic)]
        row *= 1 - SEED_SHARE
        row[np.searchsorted(vocabulary, terms)] += SEED_SHARE / len(terms)

    sizes = {topic: len(found) for topic, found in examples.items()}
    assumed = UNLABELLED_PRIOR * np.mean([*sizes.values()] or 0)
    prior = np.array([sizes.get(topic, assumed) for topic in topics]) + PRIOR_ARTICLES
    return NaiveBayes(
        topics, vocabulary, np.log(prior / prior.sum()), np.log(likelihood.T).astype(np.float32, order="C")
    )


def _likelihoods(examples: Examples, topics: tuple[str, ...], vocabulary: Vocabulary) -> Floats:
    """p(term | topic), smoothed towards news in general, which is all that a topic without examples gets."""
    if not examples or not len(vocabulary):
        return np.ones((len(topics), len(vocabulary))) / len(vocabulary)

    from sklearn.naive_bayes import MultinomialNB

    # Only each topic's totals matter, so the examples are never all in one matrix.
    counts = np.array(
        [damped_counts(each, vocabulary).sum(axis=0, dtype=float) for each in examples.values()]
    )
    labels = [*map(topics.index, examples)]
    background = counts.sum(axis=0) + 1
    bayes = MultinomialNB(alpha=SMOOTHING * background / background.mean(), fit_prior=False)
    # Only partial_fit accepts a class that has no examples.
    bayes.partial_fit(counts, labels, classes=range(len(topics)))
    likelihood: Floats = np.exp(bayes.feature_log_prob_)
    return likelihood
