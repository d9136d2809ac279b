"""The blend: the weighted sum of features that orders For you and `pnfs replay`.

To add a ranking signal, give it a weight at the end of `SHIPPED`, and a value in `scorer.Scorer`. If it
needs another of the article's columns, add it to `PoolArticle` and to `Row` and its query in `pool.loading`.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from recommender.arrays import Floats
from recommender.scoring.similarity import Likeness
from recommender.topics.naive_bayes import topic_fit

# The weights that a site starts with. A score is the logarithm of the relative chance of being opened.
# Stored impressions go by this order, so add only at the end. Refitting keeps each weight's sign.
SHIPPED: Mapping[str, float] = {
    "tracking": 0.6,
    "words": 0.3,
    "recent_words": 0.1,
    "meaning": 2.8,
    "recent_meaning": 0.2,
    "nearest_meaning": 0.8,
    "topic": 0.2,
    "freshness": 0.5,
    "popularity": 0.5,
    "appeal": 1.3,
    # The click logs that set the weights above have none of these signals.
    "keywords": 0.5,
    "source": 0.3,
    "breadth": 0.2,
    "unwanted": -3.0,
    "passed_over": -0.6,
    "language": 0.5,
}
FEATURES = tuple(SHIPPED)
LIKENESS = FEATURES[:6]  # those that compare an article with the reader's reads
DAY = 86_400


def weights_from(named: Mapping[str, float]) -> Floats:
    """A weight for each feature: the shipped one, unless `named` has another."""
    return np.array([named.get(name, shipped) for name, shipped in SHIPPED.items()])


def columns(*names: str) -> list[int]:
    return [FEATURES.index(name) for name in names]


def features_of(likeness: Likeness, **others: Floats) -> Floats:
    """A table with a row for each article and a column for each feature. One that is not given is 0."""
    table = np.zeros((len(likeness.words), len(FEATURES)), np.float32)
    for name, values in (likeness.features() | others).items():
        table[:, FEATURES.index(name)] = values
    return table


def weighted_sum(weights: Floats, **features: Floats) -> Floats:
    """The scores from just these features, without the cost of a table."""
    return np.asarray(sum(weights[FEATURES.index(name)] * values for name, values in features.items()))


def unpack_features(stored: Sequence[bytes | memoryview]) -> Floats:
    """The table back from impressions, which hold a float32 for each feature. One added since is 0."""
    size = 4 * len(FEATURES)
    rows = b"".join([bytes(row[:size]).ljust(size, b"\0") for row in stored])
    return np.frombuffer(rows, np.float32).reshape(-1, len(FEATURES))


def topic_feature(of_articles: Floats, of_reader: Floats, counts: NDArray[np.number]) -> Floats:
    """How well articles fit a reader's topics: the root of equation 11 of the PNFS paper (section 4.1).

    p(topic) comes from `counts`, the number of articles in each, smoothed so that a rare topic cannot soar.
    """
    prior = (counts / max(counts.sum(), 1) + 1 / len(counts)) / 2
    return np.sqrt(topic_fit(of_articles, of_reader, prior))


def for_a_review(weights: Floats) -> Floats:
    """The weights for looking back over days: how widely a story was covered counts instead of its age."""
    changed = weights.copy()
    changed[columns("breadth")] += changed[columns("freshness")]
    changed[columns("freshness")] = 0
    return changed


def freshness(published: Floats) -> Floats:
    """Falls with age, from times in seconds. Age runs from the newest, so time alone moves no page."""
    days: Floats = (published.max(initial=-np.inf) - published) / DAY
    return -np.log1p(days)
