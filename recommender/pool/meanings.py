"""What it takes to put the two embedding models on one scale. A vector of one never meets one of the other.

Two articles that both have an English vector are compared by those, and any other two by their multilingual
ones. Each vector first loses the part that all news shares, or a bland article would be close to every other.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from language.embeddings import DIMENSIONS, Embeddings
from recommender.arrays import Floats

MULTILINGUAL_SCALE = 0.85  # gives its cosines the spread that the English model's have on the same pairs
ORDINARY_PRIOR = 20  # articles; the mean of just a few is their subject, and not what all news shares
# How far a language's mean lies from that of all news. Any more is the subject of its few feeds.
LANGUAGE_OFFSET = 0.2


class Total(NamedTuple):
    """The sum of some articles' embeddings."""

    vector: Floats = np.zeros(DIMENSIONS)
    articles: int = 0

    def plus(self, embeddings: Embeddings) -> "Total":
        return Total(self.vector + embeddings.sum(axis=0), self.articles + int(embeddings.any(axis=1).sum()))

    def mean(self, prior: Floats | float = 0) -> Embeddings:
        return ((self.vector + ORDINARY_PRIOR * prior) / (self.articles + ORDINARY_PRIOR)).astype(np.float32)


@dataclass(frozen=True)
class Ordinary:
    """The embedding of news in general, by each model."""

    english: Embeddings = field(default_factory=Total().mean)
    multilingual: Embeddings = field(default_factory=Total().mean)
    # Without these, two articles would be close just for being in one language.
    by_lang: Mapping[str, Embeddings] = field(default_factory=dict)

    @classmethod
    def of(cls, english: Total, multilingual: Mapping[str, Total]) -> Self:
        totals = multilingual.values()
        overall = Total(
            sum((each.vector for each in totals), Total().vector), sum(each.articles for each in totals)
        ).mean()
        offsets = {lang: total.mean(overall) - overall for lang, total in multilingual.items()}
        by_lang = {
            lang: overall + offset * LANGUAGE_OFFSET / max(float(np.linalg.norm(offset)), LANGUAGE_OFFSET)
            for lang, offset in offsets.items()
        }
        return cls(english.mean(), overall, by_lang)

    def in_languages(self, langs: Sequence[str]) -> Embeddings:
        """The multilingual one, in a row for each."""
        numbers = {lang: n for n, lang in enumerate(self.by_lang)}
        return np.array([*self.by_lang.values(), self.multilingual])[
            [numbers.get(lang, -1) for lang in langs]
        ]
