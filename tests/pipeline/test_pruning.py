from datetime import timedelta

from django.apps import apps
from django.utils import timezone

from aggregator import entries
from aggregator.models import Article, Entry, Feed
from aggregator.subscriptions import unsubscribe
from pipeline.housekeeping import tidy_up
from reading import marks
from reading.history import record_click
from reading.models import Mark
from tests.editions import SPORT
from tests.factories import make_article
from tests.pipeline.conftest import refresh, subscribe
from tests.publisher import item, rss


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def titles():
    return set(Article.objects.values_list("title", flat=True))


def test_old_articles_go_unless_someone_opened_saved_or_rated_them(reader, settings):
    old = {
        name: make_article(name, first_seen=days_ago(31))
        for name in ("unread", "read", "opened", "saved", "rated", "copied")
    }
    make_article("backlog", hours_old=24 * 400)
    make_article("late copy", twin_key=old["copied"].twin_key)
    marks.mark_read(reader, [old["read"].pk])
    record_click(reader, old["opened"])
    marks.save_for_later(reader, [old["saved"].pk])
    marks.give_feedback(reader, old["rated"].pk, Mark.Feedback.LESS)

    settings.PNFS_KEEP_DAYS = 0
    tidy_up()
    assert len(titles()) == 8
    settings.PNFS_KEEP_DAYS = 30
    tidy_up()
    assert titles() == {"opened", "saved", "rated", "copied", "late copy", "backlog"}


def test_every_table_levels_off_and_a_pinned_item_never_comes_back(publisher, monkeypatch):
    monkeypatch.setattr(entries, "PRUNED_REMEMBERED", 2)
    subscribe(publisher.origin + "/feed")
    sizes = []
    for month in range(5):
        publisher.serve(
            "/feed", rss([item(title=f"Month {month} item {n}") for n in "abc"] + [item(title="Pinned")])
        )
        refresh()
        assert ("Pinned" in titles()) == (month == 0)
        Article.objects.update(first_seen=days_ago(31))
        tidy_up()
        sizes.append(
            {model.__name__: model.objects.count() for model in apps.get_models() if model._meta.managed}
        )
    assert sizes[-1] == sizes[-2]
    assert (sizes[-1]["Article"], sizes[-1]["Story"], sizes[-1]["SearchText"]) == (0, 0, 0)


def test_a_feed_that_was_given_up_goes_with_its_address_once_its_articles_have(publisher, reader):
    feed = subscribe(publisher.publish(SPORT), reader)
    refresh()
    unsubscribe(feed, reader)
    Feed.objects.update(due_at=days_ago(31))
    tidy_up()
    assert Feed.objects.exists()
    Article.objects.update(first_seen=days_ago(31))
    tidy_up()
    assert not Feed.objects.exists() and not Entry.objects.exists()
