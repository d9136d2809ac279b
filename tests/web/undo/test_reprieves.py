from datetime import timedelta

import pytest
from django.utils import timezone

from aggregator.models import Article
from pipeline.upkeep.housekeeping import tidy_up
from reading import marks, tags
from reading.highlights.store import note_on_article
from reading.history import record_click
from tests.factories import make_article
from tests.web.keeping.test_tagging import undo
from watching.following.editing import follow
from web.undo import LIFETIME


@pytest.fixture(autouse=True)
def _no_newest_kept(monkeypatch):
    monkeypatch.setattr("pipeline.upkeep.pruning.NEWEST_KEPT", 0)


def saved(reader, article):
    marks.save_for_later(reader, [article.pk])
    return f"/articles/{article.pk}/do/", {"do": "unsave", "with_undo": "1"}


def tagged(reader, article):
    tags.add_tags(reader, [article.pk], ["Boats"])
    return reader.tags.get().get_absolute_url() + "delete/", {}


def noted(reader, article):
    return f"/saved/highlights/{note_on_article(reader, article, 'For Monday').pk}/", {"delete": "1"}


def opened(reader, article):
    record_click(reader, article)
    return f"/history/{reader.clicks.get().pk}/remove/", {}


def followed(reader, article):
    return follow(reader, article).get_absolute_url() + "do/", {"do": "stop"}


def make_old():
    Article.objects.update(first_seen=timezone.now() - timedelta(days=31))


@pytest.mark.parametrize("was_expired", [True, False])
@pytest.mark.parametrize("kept", [saved, tagged, noted, opened, followed])
def test_an_article_outlasts_the_offer_to_undo_letting_go_of_it(
    signed_in, reader, other_reader, kept, was_expired
):
    letting_go = kept(reader, article := make_article("Ferry"))
    make_old()
    if was_expired:
        tidy_up()
    signed_in.post(*letting_go)

    tidy_up()

    assert "Undone." in undo(signed_in, reader).text
    assert list(Article.objects.visible_to(reader)) == [article]
    assert not Article.objects.visible_to(other_reader)


def test_it_goes_once_the_offer_has(signed_in, reader, monkeypatch):
    signed_in.post(*saved(reader, make_article("Ferry")))
    make_old()
    tidy_up()
    assert Article.objects.exists()
    later = timezone.now() + LIFETIME
    monkeypatch.setattr(timezone, "now", lambda: later)
    tidy_up()
    assert not Article.objects.exists()


def test_marking_a_list_read_keeps_nothing(signed_in, reader):
    make_article("Ferry")
    signed_in.post("/latest/read/", {"newest": 10**9})
    make_old()
    tidy_up()
    assert reader.undo_offers.exists() and not Article.objects.exists()
