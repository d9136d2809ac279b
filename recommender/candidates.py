"""The unread articles that a page chooses from, as arrays with an item for each."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from accounts.models import User
from aggregator.models import Article
from reading.history import clicks_of
from recommender.cache import BoundedCache
from recommender.naive_bayes import Floats
from recommender.term_table import TermTable
from recommender.topic_models import TOPICS, Classifiers, label_for, with_labels
from stories.coverage import with_story
from stories.muting import without_muted
from summarizer.models import Analysis
from summarizer.term_vector import TermVector, unpack

MAX_CANDIDATES = 25_000
CACHED_ARTICLES = 35_000  # about 2 KB each
# With fewer than this many for each place on the page, older articles make up the number.
CANDIDATES_PER_PLACE = 5

_vectors: BoundedCache[int, tuple[TermVector, bytes]] = BoundedCache(CACHED_ARTICLES)
_posteriors: BoundedCache[tuple[int, int | None], bytes] = BoundedCache(CACHED_ARTICLES)


@dataclass(frozen=True)
class Candidates:
    """Newest first."""

    ids: list[int]
    published: Floats  # in seconds since the epoch
    langs: NDArray[np.str_]
    sources: NDArray[np.intp]  # a number for each publisher
    stories: NDArray[np.int64]  # their keys for this reader
    terms: TermTable
    pairs: list[bytes]
    topics: Floats  # p(topic | article)


def load_candidates(reader: User, classifiers: Classifiers) -> Candidates:
    unread = (
        with_story(without_muted(Article.objects.listed_for(reader), reader), reader)
        .filter(analysis__isnull=False)
        .exclude(twin_key__in=clicks_of(reader).values("article__twin_key"))
        .annotate(label=label_for(reader, "pk"))
        .order_by("-published", "-pk")
    )
    fields = ("analysis", "pk", "published", "lang", "source", "label", "story_key")
    rows = list(unread.in_window().values_list(*fields, named=True)[:MAX_CANDIDATES])
    enough = CANDIDATES_PER_PLACE * (reader.tracked_count + reader.picked_count)
    if len(rows) < enough:
        rows = list(unread.values_list(*fields, named=True)[:enough])

    vectors = _vectors.get_many([row.analysis for row in rows], _load_vectors)
    rows = [row for row in rows if row.analysis in vectors]  # one may have been replaced just now
    langs = {row.analysis: row.lang for row in rows}

    def classify(keys: list[tuple[int, int | None]]) -> Iterable[tuple[tuple[int, int | None], bytes]]:
        found = classifiers.posteriors([langs[pk] for pk, _ in keys], [vectors[pk][0] for pk, _ in keys])
        return zip(keys, map(bytes, found), strict=True)

    keys = [(row.analysis, classifiers.ids.get(row.lang)) for row in rows]
    posteriors = _posteriors.get_many(keys, classify)
    topics = np.frombuffer(b"".join([posteriors[key] for key in keys]), np.float32).reshape(-1, len(TOPICS))
    numbers: dict[str, int] = {}
    return Candidates(
        ids=[row.pk for row in rows],
        published=np.array([row.published.timestamp() for row in rows]),
        langs=np.array([row.lang for row in rows], str),
        sources=np.array([numbers.setdefault(row.source, len(numbers)) for row in rows], np.intp),
        stories=np.array([row.story_key for row in rows], np.int64),
        terms=TermTable([vectors[row.analysis][0] for row in rows]),
        pairs=[vectors[row.analysis][1] for row in rows],
        topics=with_labels(topics, [row.label for row in rows]),
    )


def _load_vectors(ids: list[int]) -> Iterable[tuple[int, tuple[TermVector, bytes]]]:
    stored = Analysis.objects.filter(pk__in=ids).values_list("pk", "terms", "pairs")
    return ((pk, (unpack(terms), bytes(pairs))) for pk, terms, pairs in stored.iterator())
