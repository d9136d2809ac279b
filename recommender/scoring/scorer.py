"""Works out the value of each of the blend's features, for one reader's articles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from recommender.arrays import Column, Floats, Ids, Lookup, Mask, Rows
from recommender.pool.article_index import language_codes
from recommender.pool.articles import PoolArticle, Texts, topics_of
from recommender.pool.reader_pool import ReaderPool
from recommender.profile.building import Profile
from recommender.profile.keywords import matches
from recommender.profile.learning import language_affinity, source_affinity, weights_of
from recommender.scoring import blend
from recommender.scoring.popularity import Popularity
from recommender.scoring.similarity import Likeness, ReadingCentroids
from recommender.scoring.tracking import cosines_between

LEVEL_VALUES = {-1: 0, 0: 1, 1: 2, 2: 3}  # the `keywords` feature, for a full match at each level
MOST_PASSES = 5  # being passed over more often than this lowers an article no further
WORDS_OF_DISLIKES = 2  # cosines between words run about half as high as those between embeddings


@dataclass(frozen=True)
class Scored:
    """Articles with their features. Each array but `weights` has a row for each article."""

    articles: Sequence[PoolArticle]
    texts: Texts
    stories: Ids
    topics: Floats
    source_counts: Floats  # how many sources cover its story
    likeness: Likeness
    keywords: Floats  # its match to each stated keyword
    features: Floats
    weights: Floats

    @property
    def scores(self) -> Floats:
        return self.features @ self.weights

    def feature(self, name: str) -> Floats:
        return self.features[:, blend.FEATURES.index(name)]


class Scorer:
    """Scores a few hundred articles in full, or estimates the same score for the whole index.

    A new feature's value goes in `score` or, if the index holds all that it needs, in `_cheap_features`.
    """

    def __init__(
        self,
        profile: Profile,
        pool: ReaderPool,
        weights: Floats,
        popularity: Popularity,
        passed_over: Mapping[int, float],
    ) -> None:
        self.profile, self.pool = profile, pool
        self._weights, self._popularity, self._passed_over = weights, popularity, Lookup.of(passed_over)
        reads = profile.reads
        self.read_texts = self.texts_of(reads)
        self._centroids = ReadingCentroids(self.read_texts, weights_of(reads), profile.silenced)
        liked = language_affinity(reads, pool.languages)
        self._languages = Lookup.of(dict(zip(language_codes(liked).tolist(), liked.values(), strict=True)))

    def texts_of(self, articles: Sequence[PoolArticle]) -> Texts:
        return Texts([article.content for article in articles], self.pool.ordinary)

    def score(self, articles: Sequence[PoolArticle]) -> Scored:
        profile, pool, texts, topics = self.profile, self.pool, self.texts_of(articles), topics_of(articles)
        ids = np.array([article.article_id for article in articles], np.int64)
        stories = np.array([article.story for article in articles], np.int64)
        published = np.array([article.published.timestamp() for article in articles])
        languages = language_codes(article.lang for article in articles)
        sources, source_counts = [article.source for article in articles], pool.sources_of_story[stories]
        likeness, keywords = self._centroids.likeness_of(texts), matches(texts, profile.stated)
        lowered = keywords[:, [keyword.level < 0 for keyword in profile.stated]].max(axis=1, initial=0)
        values = [LEVEL_VALUES[keyword.level] for keyword in profile.stated]
        features = blend.features_of(
            likeness,
            topic=blend.topic_feature(topics, profile.mix, pool.topic_counts),
            appeal=texts.meanings @ self._popularity.leaning,
            keywords=(keywords * values).max(axis=1, initial=0),
            source=source_affinity(profile.reads, pool.source_shares(sources), sources),
            unwanted=np.maximum(lowered, self._like_the_disliked(texts)),
            **self._cheap_features(Column.of(ids), published, source_counts, Column.of(languages)),
        )
        # An embedding has no words to silence, so what is about a removed keyword earns nothing by likeness.
        about_removed = matches(texts, profile.removed).max(axis=1, initial=0)
        features[:, blend.columns(*blend.LIKENESS)] *= 1 - about_removed[:, None]
        return Scored(
            articles, texts, stories, topics, source_counts, likeness, keywords, features, self._weights
        )

    def estimate(self) -> Floats:
        """A score for every row of the index, from those features that can be had quickly for so many."""
        index = self.pool.index
        return blend.weighted_sum(
            self._weights,
            **self._centroids.estimates(index, self.pool.ordinary, self._popularity.leaning),
            **self._cheap_features(
                index.ids, index.rows["published"], self.pool.source_counts, index.languages
            ),
        )

    def nearest_across_languages(self, among: Mask, most: int) -> Rows:
        """The rows of the index that may develop a recent read, although they need share no word with it."""
        return self._centroids.nearest_across_languages(self.pool.index, self.pool.ordinary, among, most)

    def _cheap_features(
        self, ids: Column, published: Floats, source_counts: Floats, languages: Column
    ) -> dict[str, Floats]:
        """Those that need no text, and so are the same in the estimate as in the full score."""
        return {
            "freshness": blend.freshness(published),
            "popularity": ids.spread(self._popularity.lookup),
            "breadth": np.log(source_counts),
            "passed_over": np.minimum(ids.spread(self._passed_over), MOST_PASSES),
            "language": languages.spread(self._languages),
        }

    def _like_the_disliked(self, texts: Texts) -> Floats:
        if not (disliked := self.profile.disliked):
            return np.zeros(len(texts.contents))
        others = self.texts_of(disliked)
        cosines = np.maximum(
            WORDS_OF_DISLIKES * cosines_between(texts.terms, others.terms), np.add(*texts.cosines_to(others))
        )
        nearest: Floats = (cosines.clip(0, 1) * weights_of(disliked)).max(axis=1)
        return nearest
