"""Guesses an article's topic by adding up the scores of four classifiers.

Naive Bayes, the example headlines and the spelling of the seed words need no labelled article. The ridge
classifier learns from labelled ones, and counts for more as they grow in number. Where labels are lacking,
Naive Bayes learns from the others' guesses. What else a feed has carried settles a close call.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from language.embeddings import Embeddings, unpack
from recommender.arrays import Floats, Mask
from recommender.topics import naive_bayes
from recommender.topics.headlines import NO_TOPIC, HeadlineModel
from recommender.topics.naive_bayes import NaiveBayes
from recommender.topics.ridge import RidgeModel, TopicInput
from summarizer.terms.vector import TERM

HEADLINE_WEIGHT, RIDGE_WEIGHT, SPELLING_WEIGHT = 20, 50, 6  # against Naive Bayes's log probability
FEED_WEIGHT = 1.2  # of the logarithm of a topic's share of the feed
FEED_PRIOR = 5  # imagined articles, spread over all topics, so that a feed's first few say little
HALF_TRUST = 200  # with this many examples, the ridge classifier has half of that weight
FEWEST_EXAMPLES = 20  # of a topic; with fewer, the ridge classifier would never choose it
MOST_EXAMPLES = 1500  # of a topic, which bounds the ridge classifier's memory
FEWEST_GUESSES, MOST_GUESSES = 50, 4000  # of unlabelled articles, for Naive Bayes to learn from
LEAST_SCORE = 0.1  # from another classifier, for an article with no word of the vocabulary to get a topic
NOT_NEWS = 0.35  # the score as a deal, a puzzle or the like from which it gets none, if no topic's is higher
BATCH = 1000

Known = TypeVar("Known")
Filings = Mapping[tuple[int, str], int]  # how many articles each feed has under each topic


@dataclass(frozen=True)
class Primer:
    """What is known of each topic without examples."""

    seeds: naive_bayes.Seeds = field(default_factory=dict)
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the seeds as written
    headlines: Mapping[str, Embeddings] = field(default_factory=dict)

    def renamed(self, topics: Mapping[str, str]) -> "Primer":
        """A primer for other labels, given the topic that each one stands for, or ""."""

        def by_label(known: Mapping[str, Known]) -> dict[str, Known]:
            return {label: known[topic] for label, topic in topics.items() if topic in known}

        return Primer(by_label(self.seeds), by_label(self.words), by_label(self.headlines))


@dataclass(frozen=True)
class TopicClassifier:
    bayes: NaiveBayes
    headlines: HeadlineModel | None  # of each topic, and then of no topic
    sizes: NDArray[np.integer]  # how many examples of each topic the ridge classifier had
    ridge: RidgeModel | None  # of the topics whose size is not 0
    spelling: RidgeModel | None  # of the seed words, so that an unlisted word can count by its parts

    @classmethod
    def fit(
        cls,
        examples: Mapping[str, Sequence[TopicInput]],
        lang: str,
        primer: Primer,
        unlabelled: Iterable[TopicInput] = (),
    ) -> Self:
        """Trains one language's classifier. `examples` are by topic, and all articles are newest first."""
        terms = {topic: [sample.terms for sample in found] for topic, found in examples.items() if found}
        bayes = naive_bayes.fit(terms, primer.seeds)

        lines = [primer.headlines.get(topic, unpack([])) for topic in (*bayes.topics, NO_TOPIC)]
        headlines = HeadlineModel.fit(lines) if any(map(len, lines)) else None

        by_topic = [examples.get(topic, ())[:MOST_EXAMPLES] for topic in bayes.topics]
        sizes = np.array([len(found) * (len(found) >= FEWEST_EXAMPLES) for found in by_topic])
        ridge = None
        if np.count_nonzero(sizes) > 1:
            ridge = RidgeModel.fit([found for found, size in zip(by_topic, sizes, strict=True) if size], lang)
        words = [
            [TopicInput(np.zeros(0, TERM), word) for word in primer.words.get(topic, ())]
            for topic in bayes.topics
        ]
        spelling = RidgeModel.fit(words, lang) if primer.words else None
        model = cls(bayes, headlines, sizes, ridge, spelling)

        embedded = [] if sizes.all() else [each for each in unlabelled if each.embedding][:MOST_GUESSES]
        if len(embedded) < FEWEST_GUESSES:
            return model
        for sample, guess in zip(embedded, model.guesses(embedded, lang), strict=True):
            if guess:
                terms.setdefault(guess, []).append(sample.terms)
        return replace(model, bayes=naive_bayes.fit(terms, primer.seeds))

    def guesses(self, samples: Sequence[TopicInput], lang: str, filed: Filings | None = None) -> list[str]:
        """Each sample's topic, or "" where nothing points to one. `filed` is the rest of their feeds."""
        if not samples:
            return []
        batches = [samples[at : at + BATCH] for at in range(0, len(samples), BATCH)]
        scores, known, not_news = map(
            np.concatenate, zip(*(self._scores(each, lang) for each in batches), strict=True)
        )
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances = odds / odds.sum(axis=1, keepdims=True) * known[:, None]
        scores += FEED_WEIGHT * self._feed_priors(samples, chances, filed or {})
        best = scores.argmax(axis=1)

        if self.ridge:
            # It has never seen the other topics, so it only chooses among its own and never overrules those.
            learned, total = np.flatnonzero(self.sizes), self.sizes.sum()
            margins = np.vstack([self.ridge.scores(batch, lang) for batch in batches])
            together = scores[:, learned] + RIDGE_WEIGHT * total / (total + HALF_TRUST) * margins
            best = np.where(known & (self.sizes[best] == 0), best, learned[together.argmax(axis=1)])
            known |= margins.max(axis=1) > LEAST_SCORE
        topics: list[str] = np.where(known & ~not_news, np.array(self.bayes.topics)[best], "").tolist()
        return topics

    def _scores(self, samples: Sequence[TopicInput], lang: str) -> tuple[Floats, Mask, Mask]:
        """The scores but for the ridge's, which samples they say anything of, and which are not news."""
        posteriors = self.bayes.posteriors([sample.terms for sample in samples])
        scores, known, not_news = (
            np.log(posteriors + 1e-9),
            posteriors.sum(axis=1) > 0,
            np.zeros(len(samples), bool),
        )
        if self.headlines:
            likeness = self.headlines.scores(unpack([sample.embedding for sample in samples]))
            margins, of_no_topic = likeness[:, :-1], likeness[:, -1]
            scores += HEADLINE_WEIGHT * margins
            known |= margins.max(axis=1) > LEAST_SCORE
            not_news = of_no_topic > margins.max(axis=1).clip(NOT_NEWS)
        if self.spelling:
            as_titles = [TopicInput(sample.terms, f"{sample.title} {sample.lead}") for sample in samples]
            margins = self.spelling.scores(as_titles, lang)
            scores += SPELLING_WEIGHT * margins
            known |= margins.max(axis=1) > LEAST_SCORE
        return scores, known, not_news

    def _feed_priors(self, samples: Sequence[TopicInput], chances: Floats, filed: Filings) -> Floats:
        """The logarithm of each topic's count among the other articles of each sample's feed."""
        by_feed = defaultdict(list)
        for row, sample in enumerate(samples):
            if sample.feed is not None:
                by_feed[sample.feed].append(row)
        counts = np.zeros_like(chances)
        for feed, rows in by_feed.items():
            earlier = [filed.get((feed, topic), 0) for topic in self.bayes.topics]
            counts[rows] = chances[rows].sum(axis=0) - chances[rows] + earlier
        priors: Floats = np.log(counts + FEED_PRIOR / len(self.bayes.topics))
        return priors

    def to_bytes(self) -> bytes:
        """An .npz file. Compressing it would take as long as a small training."""
        file = BytesIO()
        arrays = {"sizes": self.sizes, **vars(self.bayes)}
        if self.headlines:
            arrays |= {"headlines": self.headlines.embeddings, "headline_weights": self.headlines.weights}
        for name, ridge in ("ridge", self.ridge), ("spelling", self.spelling):
            if ridge:
                arrays |= {f"{name}_weights": ridge.weights, f"{name}_idf": ridge.idf}
        np.savez(file, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes | memoryview) -> Self:
        """Version 0.1.0 hashed features differently. Its ridge weights have other names, and stay unread."""
        with np.load(BytesIO(stored)) as arrays:
            ridge, spelling = (
                RidgeModel(arrays[f"{name}_idf"], arrays[f"{name}_weights"])
                if f"{name}_weights" in arrays
                else None
                for name in ("ridge", "spelling")
            )
            headlines = (
                HeadlineModel(arrays["headlines"], arrays["headline_weights"])
                if "headlines" in arrays
                else None
            )
            return cls(NaiveBayes.from_bytes(stored), headlines, arrays["sizes"], ridge, spelling)
