"""The topic of newly analysed articles."""

from collections.abc import Sequence

from recommender.topic_models import Classifiers, rows_by_value
from recommender.training import file_under_topics, retrain
from summarizer.models import Analysis


def assign_topics(analyses: Sequence[Analysis]) -> None:
    """Set `Article.topic` in the database, for saved analyses. A missing model is trained first."""
    models = Classifiers().by_lang
    for lang, rows in rows_by_value([analysis.article.lang for analysis in analyses]).items():
        file_under_topics([analyses[row].article_id for row in rows], models.get(lang) or retrain(lang))
