import pytest

from recommender.pool.article_index import current_index
from tests.recommender.news import publish
from web.warming import warm


@pytest.mark.django_db
def test_a_page_finds_the_index_loaded(django_assert_num_queries):
    article = publish("Walrus seen")
    warm()
    with django_assert_num_queries(1):  # of the change log
        assert current_index().rows["id"].tolist() == [article.pk]
