import pytest

from aggregator.articles.change_log import MOST_IDS, note_changed
from recommender.pool import article_index
from recommender.pool.article_index import ArticleMirror, current_index
from tests.factories import make_article
from tests.recommender.news import publish

pytestmark = pytest.mark.django_db


def test_the_index_stays_the_same_object_until_one_of_its_articles_changes(monkeypatch):
    monkeypatch.setattr(article_index, "AGE_EVERY", 0)
    article, index = publish("Walrus seen"), current_index()
    note_changed([make_article("Not analysed yet").pk])
    assert current_index() is index
    note_changed([article.pk])
    assert current_index() is not index


def test_old_articles_leave_without_a_reload(monkeypatch, settings, django_assert_num_queries):
    monkeypatch.setattr(article_index, "AGE_EVERY", 0)
    monkeypatch.setattr(article_index, "FEWEST_ARTICLES", 1)
    ids = [publish("Walrus seen", hours_old=hours).pk for hours in (30, 1, 30)]
    assert current_index().rows["id"].tolist() == ids
    settings.PNFS_WINDOW_DAYS = 1
    with django_assert_num_queries(1):
        assert current_index().rows["id"].tolist() == ids[1:]


def test_after_a_very_large_change_pages_keep_the_old_index_while_another_thread_reloads():
    mirror, asked = ArticleMirror(), []
    mirror.reload_later = lambda: asked.append(True)
    first, before = publish("Walrus seen"), mirror.get()
    assert (before.rows["id"].tolist(), asked) == ([first.pk], [])  # there was no old one

    second = publish("Seal seen")
    note_changed(range(-MOST_IDS, 1))
    assert (mirror.get().rows["id"].tolist(), asked) == ([first.pk], [True])
    assert mirror.get().edition != before.edition  # so that no page is reused
    assert mirror.keep_up().rows["id"].tolist() == [first.pk, second.pk]
    third = publish("Otter seen")
    assert (mirror.get().rows["id"].tolist(), asked) == ([first.pk, second.pk, third.pk], [True])
