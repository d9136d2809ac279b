"""Each process's in-memory index of the current articles, as arrays for ranking's quick first pass.

It only suggests: what it shortlists is looked up again for the reader, so a stale row never shows.
"""

import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from threading import Lock
from uuid import UUID, uuid4

import numpy as np
from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from numpy.typing import NDArray

from aggregator.articles.change_log import Follower
from aggregator.models import Article, Entry
from database.prepared import prepared
from recommender.arrays import Column, Ids, Mask, Rows
from recommender.cache import forgettable
from recommender.pool.fair_shares import HOUSE, within_shares
from recommender.pool.meanings import Ordinary, Total
from recommender.pool.vectors import Block, Vectors, blocks_for, holds
from recommender.topics.stored_models import TOPICS
from summarizer.models import Analysis

FEWEST_ARTICLES = 1000  # the latest to be analysed are held whatever their dates
AGE_EVERY = 300  # seconds; not on every page, as a new index empties the caches that are built on it
ORDINARY_SAMPLE = 500  # articles of each language, at least

# An article has a row for each feed that carries it. `source` and `twin` are hashes.
ROW = np.dtype(
    [(name, "i8") for name in ("id", "analysis", "feed", "owner", "story", "source", "twin", "topic")]
    + [("published", "f8"), ("lang", "S8")]
)
TOPIC_NUMBERS = {topic: number for number, topic in enumerate(TOPICS)} | {"": len(TOPICS)}


def language_codes(langs: Iterable[str]) -> Ids:
    """Languages as the integers that `ArticleIndex.languages` holds, which compare faster than strings."""
    return np.array([lang.encode() for lang in langs], "S8").view(np.int64)


def language_names(codes: Ids) -> list[str]:
    return [lang.decode() for lang in codes.view("S8").tolist()]


@dataclass(frozen=True, eq=False)
class ArticleIndex:
    """A snapshot that never changes. Its arrays run in step with `rows`."""

    rows: NDArray[np.void]  # of type ROW, sorted by article id
    vectors: Vectors
    ids: Column
    stories: Column
    twins: Column
    sources: Column
    languages: Column
    edition: UUID = field(default_factory=uuid4)  # names it in a cache, without keeping it in memory

    @classmethod
    def empty(cls) -> "ArticleIndex":
        nothing = np.zeros(0, np.int64)
        column = Column.of(nothing)
        return cls(np.zeros(0, ROW), Vectors([Block.of([])], nothing), column, column, column, column, column)

    def ordinary_among(self, rows: Rows) -> Ordinary:
        """The embedding of news in general, from a sample of these rows."""

        def sample(among: Rows) -> Rows:
            # By id, so that the sample hardly changes as articles arrive.
            return among.compress(self.rows["id"][among] % (len(among) // ORDINARY_SAMPLE or 1) == 0)

        vectors, by_lang = self.vectors, {}
        embedded = rows[vectors.has_multilingual[rows]]
        numbers, names = self.languages.numbers[embedded], language_names(self.languages.distinct)
        for number in np.flatnonzero(self.languages.counts(embedded)).tolist():
            some = sample(embedded[numbers == number])
            one, other = (
                vectors.multilingual_of_english.total(some),
                vectors.multilingual_of_others.total(some),
            )
            by_lang[names[number]] = Total(one.vector + other.vector, one.articles + other.articles)
        english = vectors.english.total(sample(rows[vectors.english.present[rows]]))
        return Ordinary.of(english, dict(sorted(by_lang.items())))

    def edited(self, dropped: Mask, added: NDArray[np.void], since: float = -np.inf) -> "ArticleIndex":
        """Without some rows and with others, less those published before `since`, unless among the latest.

        Only the analyses that this one lacks are read from the database.
        """
        rows = _joined(self.rows, added)
        kept = np.flatnonzero(~np.concatenate([dropped, np.zeros(len(added), bool)]))
        if (is_old := rows["published"][kept] < since).any():
            kept = kept[~is_old | _is_among_latest(rows["analysis"][kept])]
        if not len(added) and len(kept) == len(self.rows):
            return self
        kept = kept[np.argsort(rows["id"][kept], kind="stable")]
        kept = kept[within_shares(*(rows[name][kept] for name in ("owner", "feed", "published")))]
        blocks = blocks_for(analyses := rows["analysis"][kept], self.vectors.blocks, _load_block)
        kept = kept[is_held := holds(blocks, analyses)]
        return ArticleIndex(
            rows.take(kept),  # for rows with fields, several times quicker than indexing
            Vectors(blocks, analyses[is_held]),
            self.ids.edited(added["id"], kept),
            self.stories.edited(added["story"], kept),
            self.twins.edited(added["twin"], kept),
            self.sources.edited(added["source"], kept),
            self.languages.edited(added["lang"].view(np.int64), kept),
        )


class ArticleMirror:
    """Keeps an `ArticleIndex` in step with the database."""

    def __init__(self) -> None:
        self._lock = Lock()
        self.reload_later: Callable[[], None] | None = None  # has another thread call `keep_up` soon
        self.clear()

    def clear(self) -> None:
        with self._lock:
            self._index, self._follower = ArticleIndex.empty(), Follower()
            self._age_at, self._is_behind = 0.0, False

    def get(self) -> ArticleIndex:
        """The up-to-date index. It is the same object for as long as nothing in it changes.

        If it must be reloaded and another thread can do that, the old one serves meanwhile.
        """
        with self._lock, self._follower.changes() as changed:
            if changed is None and self.reload_later and len(self._index.rows):
                self._index, self._is_behind = replace(self._index, edition=uuid4()), True
                self.reload_later()
            elif changed is None:
                self._index = _reloaded(self._index)
            elif changed:
                self._index = _read_again(self._index, changed)
            if time.monotonic() >= self._age_at:
                self._index, self._age_at = _aged(self._index), time.monotonic() + AGE_EVERY
            return self._index

    def keep_up(self) -> ArticleIndex:
        """`get`, for the thread that does the reloading. It keeps no request waiting for that."""
        index, follower = self.get(), self._follower
        if self._is_behind:
            with (fresh := Follower()).changes():
                index = _reloaded(index)
            with self._lock:
                if self._follower is follower:  # or the database was restored meanwhile
                    self._index, self._follower, self._is_behind = index, fresh, False
        return self.get()


def reaching_back(index: ArticleIndex, since: datetime) -> ArticleIndex:
    """The index, with the articles that were published after `since` and have grown too old for it."""
    older = _load_rows(Article.objects.filter(published__range=(since, _window_start())))
    return index.edited(np.zeros(len(index.rows), bool), _not_in(index.rows["id"], older))


def _reloaded(index: ArticleIndex) -> ArticleIndex:
    """The window and the latest analysed. For one query with an OR, PostgreSQL would read every article."""
    recent = _load_rows(Article.objects.in_window())
    rows = _joined(recent, _not_in(recent["id"], _latest_rows()))
    return index.edited(np.ones(len(index.rows), bool), rows, _window_start().timestamp())


def _read_again(index: ArticleIndex, article_ids: set[int]) -> ArticleIndex:
    is_stale, new = index.ids.isin(article_ids), _as_rows(_rows_with(article_ids))
    if not len(new) and not is_stale.any():
        return index
    is_gone = is_stale & ~index.ids.isin(new["id"].tolist())
    if is_gone.any() and (is_gone & _is_among_latest(index.rows["analysis"])).any():
        # An older article may be due to take its place.
        new = _joined(new, _not_in(np.concatenate([index.rows["id"], new["id"]]), _latest_rows()))
    return index.edited(is_stale, new, _window_start().timestamp())


def _aged(index: ArticleIndex) -> ArticleIndex:
    return index.edited(np.zeros(len(index.rows), bool), np.zeros(0, ROW), _window_start().timestamp())


def _window_start() -> datetime:
    return timezone.now() - timedelta(days=settings.PNFS_WINDOW_DAYS)


def _is_among_latest(analyses: Ids) -> Mask:
    ids = np.sort(analyses)
    found: Mask = analyses >= ids[np.diff(ids, prepend=0) > 0][-FEWEST_ARTICLES:][:1].sum()
    return found


def _latest_rows() -> NDArray[np.void]:
    is_in_a_feed = Exists(Entry.objects.filter(article=OuterRef("article")))
    latest = Analysis.objects.filter(is_in_a_feed, article__is_expired=False).order_by("-pk")
    return _load_rows(Article.objects.filter(pk__in=latest.values("article")[:FEWEST_ARTICLES]))


def _not_in(ids: Ids, rows: NDArray[np.void]) -> NDArray[np.void]:
    return rows.compress(~np.isin(rows["id"], ids))


def _joined(*parts: NDArray[np.void]) -> NDArray[np.void]:
    """As bytes, since NumPy would copy each field by itself."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(ROW)


def _load_rows(articles: QuerySet[Article]) -> NDArray[np.void]:
    return _as_rows(_columns_of(articles).iterator())


@prepared
def _rows_with(ids: Collection[int]) -> QuerySet[Article, tuple]:
    return _columns_of(Article.objects.filter(pk__in=ids))


def _columns_of(articles: QuerySet[Article]) -> QuerySet[Article, tuple]:
    columns = ("pk", "analysis", "entries__feed", "owner", "placement__story", "source", "twin_key", "topic")
    return articles.filter(is_expired=False).values_list(*columns, "published", "lang")


def _as_rows(stored: Iterable[tuple]) -> NDArray[np.void]:
    rows = (
        (
            *(pk, analysis, feed, owner or HOUSE, story or -pk, hash(source), hash(twin)),
            *(TOPIC_NUMBERS[topic], at.timestamp(), lang.encode()),
        )
        for pk, analysis, feed, owner, story, source, twin, topic, at, lang in stored
        if analysis and feed
    )
    return np.fromiter(rows, ROW)


def _load_block(ids: list[int]) -> Block:
    columns = ("pk", "terms", "embedding", "multilingual_embedding")
    return Block.of(Analysis.objects.filter(pk__in=ids).values_list(*columns).iterator(500))


mirror = ArticleMirror()
forgettable(mirror)  # after a restore, even the ids of analyses may mean other rows
current_index = mirror.get
