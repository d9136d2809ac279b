"""The probability of each topic for an article, as ranking uses it, from the stored Naive Bayes models."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from django.db.models import OuterRef, QuerySet, Subquery

from aggregator.models import Entry, Feed
from aggregator.topics import Topic
from database.prepared import prepared
from recommender.arrays import Floats
from recommender.cache import BoundedCache
from recommender.models import TopicModel
from recommender.topics.naive_bayes import NaiveBayes
from summarizer.terms.vector import TermVector

TOPICS: list[str] = Topic.values  # the order of every stored model's columns
LABEL_WEIGHT = 0.8

_models: BoundedCache[int, NaiveBayes] = BoundedCache(128)


class Classifiers:
    """The newest Naive Bayes model of each language, as they stood at one moment."""

    def __init__(self) -> None:
        while True:
            self.ids = dict(_stored())
            models = _models.get_many(list(self.ids.values()), _load)
            if len(models) == len(self.ids):  # else one was replaced between the two queries
                break
        self.by_lang = {lang: models[pk] for lang, pk in self.ids.items()}

    def posteriors(self, langs: Sequence[str], vectors: Sequence[TermVector]) -> Floats:
        return posteriors_of(self.by_lang, langs, vectors)


def posteriors_of(
    by_lang: Mapping[str, NaiveBayes],
    langs: Sequence[str],
    vectors: Sequence[TermVector],
    topics: Sequence[str] = TOPICS,
) -> Floats:
    """A row of p(topic | article) for each vector, or of zeros if no model knows a word of it."""
    posteriors = np.zeros((len(vectors), len(topics)), np.float32)
    for lang, rows in rows_by_value(langs).items():
        if model := by_lang.get(lang):
            cells = np.ix_(rows, [*map(topics.index, model.topics)])
            posteriors[cells] = model.posteriors([vectors[row] for row in rows])
    return posteriors


@prepared
def _stored() -> QuerySet[TopicModel, tuple[str, int]]:
    return TopicModel.objects.order_by("pk").values_list("lang", "pk")


def _load(ids: list[int]) -> Iterable[tuple[int, NaiveBayes]]:
    stored = TopicModel.objects.filter(pk__in=ids).values_list("pk", "arrays")
    return [(pk, NaiveBayes.from_bytes(arrays)) for pk, arrays in stored]


def rows_by_value(values: Sequence[str]) -> Mapping[str, list[int]]:
    """The positions at which each value occurs."""
    rows = defaultdict(list)
    for row, value in enumerate(values):
        rows[value].append(row)
    return rows


def with_labels(posteriors: Floats, labels: Sequence[str | None], topics: Sequence[str] = TOPICS) -> Floats:
    """Mixes in the topic that each article is filed under, be that a feed's label or the classifier's guess.

    The posteriors keep a share, as a sports feed can carry a business story.
    """
    known = np.array([label or "" for label in labels], str)[:, None] == np.array(topics)
    text_weight = 1 - LABEL_WEIGHT * known.any(axis=1, keepdims=True)
    blended: Floats = posteriors * text_weight
    blended += known * (1 - blended.sum(axis=1, keepdims=True))
    return blended


def house_label(article: str) -> Subquery:
    """The topic that a house feed gives the outer query's `article`, or null."""
    entries = Entry.objects.filter(
        article=OuterRef(article), feed__in=Feed.objects.owned_by(None).exclude(topic="")
    )
    return Subquery(entries.order_by("pk").values("feed__topic")[:1])
