"""Compares articles with what a reader has read: by their words (TF-IDF) and their meaning (embeddings)."""

from dataclasses import dataclass

import numpy as np

from recommender.arrays import Floats, Mask, Rows
from recommender.pool.article_index import ArticleIndex, language_names
from recommender.pool.articles import Texts
from recommender.pool.meanings import MULTILINGUAL_SCALE, Ordinary
from recommender.pool.packed_embeddings import RowEmbeddings
from recommender.scoring.tracking import RELATED, WORDS_FOR_MEANING, Tracking, track
from recommender.term_table import BUCKETS, Vocabulary

NEAREST_AMONG = 100  # the latest reads
RECENT_HALF_LIFE = 5  # reads
SEARCHED_READS = 12  # the latest, whose neighbours in other languages are looked for in the whole index


@dataclass(frozen=True)
class Likeness:
    """Each article's cosines to the reads. Where either side has no embedding, words stand in for meaning."""

    tracking: Tracking
    words: Floats
    recent_words: Floats
    meaning: Floats
    recent_meaning: Floats
    nearest_meaning: Floats
    nearest_in_meaning: Rows  # the read that gives `nearest_meaning`

    def features(self) -> dict[str, Floats]:
        names = ("words", "recent_words", "meaning", "recent_meaning", "nearest_meaning")
        return {"tracking": self.tracking.score} | {name: getattr(self, name) for name in names}


class ReadingCentroids:
    """The weighted means of a reader's reads: of them all, and of mainly the last few."""

    def __init__(self, reads: Texts, weights: Floats, silenced: Vocabulary) -> None:
        """`reads` are newest first. `silenced` terms count for nothing."""
        self.reads, self.silenced = reads, silenced
        recent = weights * 0.5 ** (np.arange(len(weights)) / RECENT_HALF_LIFE)
        both = np.array([weights, recent], np.float32)
        terms = reads.terms.hashed
        words = [terms.T @ each for each in both]
        for centre in words:
            centre[silenced % BUCKETS] = 0
            centre /= max(np.linalg.norm(centre), 1e-9)
        self.words, self.recent_words = words

        # A centroid has a part in each model. An English article meets the English reads in `meanings` and
        # the rest in `other_languages`, and any other article meets them all in `all_languages`.
        self.meanings = both @ reads.meanings
        self.other_languages = self.all_languages = np.zeros_like(self.meanings)
        squares = np.square(self.meanings).sum(axis=1)
        if reads.has_multilingual.any():
            others = both * (reads.has_multilingual & ~reads.has_english)
            of_all, of_others = both @ reads.multilingual, others @ reads.multilingual
            self.all_languages, self.other_languages = (
                MULTILINGUAL_SCALE * of_all,
                MULTILINGUAL_SCALE * of_others,
            )
            # Its squared length is the sum over all pairs of reads, in which each is 1 to itself.
            squares += MULTILINGUAL_SCALE * (of_others * (2 * of_all - of_others)).sum(axis=1)
            squares += (1 - MULTILINGUAL_SCALE) * np.square(others).sum(axis=1)
        self._lengths = np.sqrt(squares.clip(1e-18))[:, None]

    def likeness_of(self, texts: Texts) -> Likeness:
        english, across = texts.cosines_to(self.reads, NEAREST_AMONG)
        tracking = track(texts.terms, self.reads.terms.vectors[:NEAREST_AMONG], self.silenced, across)
        words, recent_words = texts.terms.hashed @ self.words, texts.terms.hashed @ self.recent_words
        cosines, comparable = english + across, self._comparable(texts.has_english, texts.has_multilingual)
        products = self.meanings @ texts.meanings.T
        if self.other_languages.any() or (self.all_languages.any() and not texts.has_english.all()):
            multilingual = texts.multilingual.T
            products += np.where(
                texts.has_english, self.other_languages @ multilingual, self.all_languages @ multilingual
            )
        meaning, recent_meaning = products / self._lengths

        def or_by_words(meaning: Floats, stand_in: Floats) -> Floats:
            return np.where(comparable, meaning, stand_in)

        return Likeness(
            tracking,
            words,
            recent_words,
            or_by_words(meaning, words),
            or_by_words(recent_meaning, recent_words),
            or_by_words(cosines.max(axis=1, initial=0), tracking.likeness),
            np.where(comparable, cosines.argmax(axis=1), tracking.nearest)
            if cosines.size
            else tracking.nearest,
        )

    def estimates(self, index: ArticleIndex, ordinary: Ordinary, leaning: Floats) -> dict[str, Floats]:
        """Likeness features for a whole index and, from the same pass, each row's `appeal` by `leaning`.

        The two main centroids stand in for the comparisons that would take too long.
        """
        vectors = index.vectors
        words, english = vectors.word_products(self.words), vectors.english
        # Alone, the leaning is not worth the pass.
        directions = np.array([self.meanings[0], leaning * self.meanings.any()])
        meaning, appeal = np.zeros((2, len(words)))
        products = english.products(directions) - (directions @ ordinary.english)[:, None]
        meaning[english.rows], appeal[english.rows] = products
        for embeddings, centroid in (
            (vectors.multilingual_of_english, self.other_languages[:1]),
            (vectors.multilingual_of_others, self.all_languages[:1]),
        ):
            if centroid.any():
                meaning[embeddings.rows] += _multilingual_products(index, embeddings, ordinary, centroid)[0]
        comparable = self._comparable(english.present, vectors.has_multilingual)
        meaning = np.where(comparable, meaning / self._lengths[0], words)
        by_meaning = dict.fromkeys(("meaning", "recent_meaning", "nearest_meaning"), meaning)
        return {"tracking": words, "words": words, "appeal": appeal, **by_meaning}

    def nearest_across_languages(
        self, index: ArticleIndex, ordinary: Ordinary, among: Mask, most: int
    ) -> Rows:
        """The rows closest to any one recent read, by the multilingual model. English pairs go by words."""
        if not self.all_languages.any():
            return np.zeros(0, np.intp)
        reads, nearest = self.reads.multilingual[:SEARCHED_READS], np.zeros(len(among))
        for embeddings, directions in (
            (index.vectors.multilingual_of_english, reads[~self.reads.has_english[:SEARCHED_READS]]),
            (index.vectors.multilingual_of_others, reads),
        ):
            if len(directions) and among[embeddings.rows].any():
                cosines = _multilingual_products(index, embeddings, ordinary, directions)
                nearest[embeddings.rows] = MULTILINGUAL_SCALE * cosines.max(axis=0)
        rows = np.flatnonzero(among & (nearest > np.cbrt(RELATED / 2 / WORDS_FOR_MEANING)))
        return rows[np.argsort(-nearest[rows])[:most]]

    def _comparable(self, has_english: Mask, has_multilingual: Mask) -> Mask:
        """Which articles share a model with some read."""
        by_english = has_english & self.reads.has_english.any()
        either: Mask = by_english | (has_multilingual & self.reads.has_multilingual.any())
        return either


def _multilingual_products(
    index: ArticleIndex, embeddings: RowEmbeddings, ordinary: Ordinary, directions: Floats
) -> Floats:
    """About `directions @ Texts.multilingual.T`, over the rows that have these embeddings."""
    means = ordinary.in_languages(language_names(index.languages.distinct))
    lengths = np.sqrt(1 - np.square(means).sum(axis=1))  # of a typical vector, once its mean is taken away
    langs = index.languages.numbers[embeddings.rows]
    products: Floats = embeddings.products(directions) - (directions @ means.T).take(langs, axis=1)
    scaled: Floats = products / lengths[langs]
    return scaled
