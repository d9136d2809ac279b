"""The topic of newly analysed articles."""

from collections.abc import Iterable, Sequence

from aggregator.models import Article
from recommender.cache import BoundedCache
from recommender.models import TopicModel
from recommender.topic_classifier import TopicClassifier
from recommender.topic_models import rows_by_value
from recommender.training import file_under_topics, retrain

_classifiers: BoundedCache[int, TopicClassifier] = BoundedCache(8)


def assign_topics(articles: Sequence[Article]) -> None:
    """Set `Article.topic` in the database, for analysed articles. A missing model is trained first."""
    newest = dict(TopicModel.objects.order_by("pk").values_list("lang", "pk"))
    for lang, rows in rows_by_value([article.lang for article in articles]).items():
        stored = _classifiers.get_many([newest[lang]], _load).get(newest[lang]) if lang in newest else None
        file_under_topics([articles[row].pk for row in rows], stored or retrain(lang), lang)


def _load(ids: list[int]) -> Iterable[tuple[int, TopicClassifier]]:
    stored = TopicModel.objects.filter(pk__in=ids).values_list("pk", "arrays")
    return [(pk, TopicClassifier.from_bytes(arrays)) for pk, arrays in stored]
