"""The topic of newly analysed articles."""

from collections.abc import Sequence

from aggregator.models import Article
from recommender.topic_models import Classifiers, rows_by_value
from recommender.training import file_under_topics, retrain


def assign_topics(articles: Sequence[Article]) -> None:
    """Set `Article.topic` in the database, for analysed articles. A missing model is trained first."""
    models = Classifiers().by_lang
    for lang, rows in rows_by_value([article.lang for article in articles]).items():
        file_under_topics([articles[row].pk for row in rows], models.get(lang) or retrain(lang))
