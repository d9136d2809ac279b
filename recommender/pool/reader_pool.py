"""The article index narrowed to one reader: their feeds, topic labels, corrections, mutes and read articles.

These are the rules of `Article.objects.listed_for`, `own_label`, `with_story`, `without_muted` and
`is_unread` again, in NumPy, as SQL is too slow over the whole window. Property tests hold the two equal. The
index has no gists, and no old or expired twin, so here an article can pass that SQL then rules out.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from recommender.arrays import Column, Floats, Ids, Lookup, Mask
from recommender.pool.article_index import TOPIC_NUMBERS, ArticleIndex, language_codes, language_names
from recommender.pool.articles import PoolArticle
from recommender.pool.vectors import HEAD
from recommender.term_table import BUCKETS, heaviest
from recommender.topics.stored_models import TOPICS
from stories.listing.membership import Regrouping
from stories.listing.muting import Muted

TYPICAL, TYPICAL_AMONG = 0.75, 40  # of the median report's likeness to the rest; the latest reports


class Shelf(NamedTuple):
    listed: frozenset[int]  # the feeds that the reader may see and does not hide
    labels: tuple[tuple[int, str], ...]  # a feed and the reader's topic for it, oldest subscription first
    regrouping: Regrouping = Regrouping()


class Unread(NamedTuple):
    """The rows in the reader's feeds that are neither read nor muted."""

    with_twins: Mask
    listed: Mask  # one row for each set of twins, and none if any of them was read


class ReaderPool:
    """Arrays run over the rows of the index. Counts cover only the reader's own feeds."""

    def __init__(self, index: ArticleIndex, shelf: Shelf) -> None:
        self.index, rows = index, index.rows
        self.topics = self._topics_with(shelf.labels)
        self.stories = self._stories_with(shelf.regrouping)
        self.by_story = Column.of(self.stories) if any(shelf.regrouping) else index.stories
        self._carried = np.isin(rows["feed"], list(shelf.listed))
        self._listed = index.twins.firsts(carried := np.flatnonzero(self._carried))
        self.topic_counts = np.bincount(self.topics[self._listed], minlength=len(TOPICS))[: len(TOPICS)]
        langs, counts = language_names(index.languages.distinct), index.languages.counts(self._listed)
        self.languages = {lang: count for lang, count in zip(langs, counts.tolist(), strict=True) if count}

        sources, stories = index.sources, self.by_story
        self._source_shares = Lookup(sources.distinct, sources.counts(carried) / max(len(carried), 1))
        base = max(len(sources.distinct), 1)  # a story and a source make one number
        reports = np.sort(stories.numbers[carried] * base + sources.numbers[carried])
        reports = reports[np.diff(reports, prepend=-1) > 0]
        covering = np.bincount(reports // base, minlength=len(stories.distinct)).clip(1).astype(float)
        self.sources_of_story = Lookup(stories.distinct, covering, default=1)
        self.source_counts: Floats = covering[stories.numbers]  # how many sources cover each row's story

        self.ordinary = index.ordinary_among(self._listed)

    def is_typical(self, article: PoolArticle) -> bool:
        """Whether it shares about as many words with its story as the other reports in its language do.

        One that does not is a side piece, and the story's sources cannot be said to cover it.
        """
        rows = self.index.rows
        others = self._listed[self._listed_stories == article.story]
        others = others[
            (rows["lang"][others] == article.lang.encode()) & (rows["id"][others] != article.article_id)
        ]
        if len(others := others[-TYPICAL_AMONG:]) < 2:
            return True
        own = heaviest(article.content.terms, HEAD)
        heads = [(own["id"] % BUCKETS, own["weight"]), *self.index.vectors.heads_of(others)]
        buckets, weights = map(np.concatenate, zip(*heads, strict=True))
        columns = np.unique(buckets, return_inverse=True)[1]
        reports = np.repeat(np.arange(len(heads)), [len(each) for each, _ in heads])
        of_the_rest = np.bincount(columns, weights)[columns] - weights
        shared = np.bincount(reports, weights * of_the_rest, len(heads))
        return bool(shared[0] >= TYPICAL * np.median(shared[1:]))

    def source_shares(self, names: Sequence[str]) -> dict[str, float]:
        """The part of the pool that each of these sources published."""
        shares = self._source_shares[np.array([*map(hash, names)], np.int64)]
        return dict(zip(names, shares.tolist(), strict=True))

    def in_languages(self, languages: Iterable[str]) -> Mask:
        return self.index.languages.isin(language_codes(languages).tolist())

    def unread(self, read: Ids, muted: Muted) -> Unread:
        """Takes the ids of the articles read. Muted words are left to SQL."""
        index, is_read = self.index, np.isin(self.index.rows["id"], read)
        sources, topics = [*map(hash, muted.sources)], [TOPIC_NUMBERS[each] for each in muted.topics]
        unread, listed = self._carried & ~is_read, self._listed
        if sources or topics:
            unread &= ~index.sources.isin(sources) & ~np.isin(self.topics, topics)
            listed = index.twins.firsts(np.flatnonzero(unread))
        first = np.zeros(len(unread), bool)
        first[listed] = True
        return Unread(unread, unread & first & ~index.twins.shares_a_value(is_read))

    def stories_of(self, article_ids: Ids) -> Ids:
        """The story of each article, or 0 for one that is not in the reader's feeds."""
        return self._story_of_article[article_ids].astype(np.int64)

    @cached_property
    def _story_of_article(self) -> Lookup:
        return Lookup(self.index.rows["id"][self._carried], self.stories[self._carried])

    @cached_property
    def _listed_stories(self) -> Ids:
        return self.stories[self._listed]

    def _stories_with(self, regrouping: Regrouping) -> Ids:
        rows = self.index.rows
        stories: Ids = rows["story"].copy()
        for column, pairs in (
            ("story", dict(regrouping.joined)),
            ("twin", {hash(twin): story for twin, story in regrouping.moved}),
        ):
            if pairs:
                own = Lookup.of(pairs)[rows[column]].astype(np.int64)
                stories = np.where(own > 0, own, stories)
        return stories

    def _topics_with(self, labels: Sequence[tuple[int, str]]) -> Ids:
        """An article takes the first label on any feed that carries it, in all of its rows."""
        rows = self.index.rows
        if not labels or not len(rows):
            return rows["topic"].copy()
        ranks = Lookup.of({feed: n for n, (feed, _) in enumerate(labels)}, len(labels))[rows["feed"]]
        starts = np.flatnonzero(np.diff(rows["id"], prepend=0))
        first = np.minimum.reduceat(ranks, starts).astype(int)[self.index.ids.numbers]
        topics = np.array([TOPIC_NUMBERS[topic] for _, topic in labels])
        return np.where(first < len(labels), topics.take(first, mode="clip"), rows["topic"])


pool_of = lru_cache(maxsize=4)(ReaderPool)  # readers with only the house feeds share one
