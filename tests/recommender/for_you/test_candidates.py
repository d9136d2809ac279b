import pytest

from aggregator.models import Article, Subscription
from reading.history import record_click
from reading.marks import mark_read, mark_unread, save_for_later
from recommender.for_you import candidates
from recommender.for_you.front_page import Reason, for_you
from recommender.profile.interests import add_keyword, set_topics
from stories.listing.muting import mute
from tests.recommender.news import DEVELOPMENT, STORM, in_one_story, picked, publish, relate


@pytest.fixture
def short_list(monkeypatch):
    """The first pass chooses even among a few dozen articles, and nothing makes up the number."""
    monkeypatch.setattr(candidates, "FEWEST_PLACES", 1)
    monkeypatch.setattr(candidates, "PER_PLACE", 1)
    monkeypatch.setattr(candidates, "CANDIDATES_PER_PLACE", 0)


def test_a_reader_with_only_an_unknown_keyword_gets_the_latest_however_old(reader):
    add_keyword(reader, "zzyzx")
    article = publish("Quiet week", hours_old=900)
    assert [(pick.article, pick.reason) for pick in for_you(reader).picked] == [(article, Reason("latest"))]


def test_the_first_pass_finds_topics_keywords_and_developments(reader, news, short_list):
    record_click(reader, read := publish(STORM, hours_old=30))
    save_for_later(reader, [read.pk])
    relate(later := publish(DEVELOPMENT, hours_old=20), read)
    old = publish("Heat pumps arrive in Elmhurst", hours_old=80)
    set_topics(reader, ["health"])
    add_keyword(reader, "heat pump")
    page = picked(reader, 4)
    assert old in page
    assert set(page) & set(news["health"])
    assert [pick.article for pick in for_you(reader).tracked] == [later]


def test_the_index_takes_in_new_articles_and_never_shows_what_it_should_have_lost(reader, news, short_list):
    picked(reader, 4)
    hidden, muted, deleted, kept = (publish(word, hours_old=0) for word in ("qwa", "qwb", "qwc", "qwd"))
    assert set(picked(reader, 8)) > {hidden, muted, deleted, kept}
    Subscription.objects.create(reader=reader, feed=hidden.entries.get().feed, hidden=True)
    mute(reader, "word", "qwb")
    Article.objects.filter(pk=deleted.pk).delete()
    assert {hidden, muted, deleted, kept} & set(picked(reader)) == {kept}


def test_a_large_archive_that_is_nearly_all_read_still_gives_up_its_last_unread(reader, monkeypatch):
    monkeypatch.setattr("aggregator.models.articles.FEW_ENTRIES", 0)
    monkeypatch.setattr("recommender.pool.article_index.FEWEST_ARTICLES", 1)
    old, beside, new = (
        publish(word, hours_old=hours) for word, hours in (("qwa", 900), ("qwb", 900), ("qwc", 1))
    )
    in_one_story([old, beside])
    mark_read(reader, [old.pk, beside.pk, new.pk])
    assert picked(reader) == []
    mark_unread(reader, [old.pk])
    assert picked(reader) == [old]
