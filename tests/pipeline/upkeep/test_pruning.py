import json
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import F
from django.test import Client
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from accounts.app_passwords import create_app_password
from accounts.models import User
from aggregator.articles.change_log import trim_change_log
from aggregator.feeds.shelf import shelf_of
from aggregator.models import Article, ArticleChange, Entry, Feed, Keepsake
from pipeline.upkeep import pruning
from pipeline.upkeep.housekeeping import tidy_up
from pipeline.upkeep.pruning import NEWEST_KEPT, prune
from reading import marks
from reading.history import record_click
from reading.models import Mark
from reading.retention import remove_feed
from stories.counting.unread import counts_for, of_feed
from stories.listing.lists import listed, saved
from stories.models import Touch
from tests.editions import SPORT
from tests.factories import make_article, make_feed
from tests.pipeline.conftest import refresh, subscribe
from tests.publisher import item, rss

DOINGS = {
    "read": lambda reader, article: marks.mark_read(reader, [article.pk]),
    "opened": record_click,
    "saved": lambda reader, article: marks.save_for_later(reader, [article.pk]),
    "rated": lambda reader, article: marks.give_feedback(reader, article.pk, Mark.Feedback.LESS),
    "marked unread": lambda reader, article: marks.mark_unread(reader, [article.pk]),
}


@pytest.fixture
def no_newest_kept(monkeypatch):
    monkeypatch.setattr(pruning, "NEWEST_KEPT", 0)


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def pass_days(days):
    for model, field in ((Article, "first_seen"), (Entry, "absent_since"), (Feed, "removed_at")):
        model.objects.update(**{field: F(field) - timedelta(days=days)})
    ArticleChange.objects.update(noted_at=F("noted_at") - timedelta(days=days))
    prune()
    trim_change_log()


def titles(articles=Article.objects):
    return sorted(articles.values_list("title", flat=True))


def posts(numbers):
    return rss([item(title=f"Post {number}", guid=number) for number in sorted(numbers, reverse=True)])


def test_old_articles_stay_only_for_those_who_keep_them(reader, other_reader, settings, no_newest_kept):
    old = {name: make_article(name, first_seen=days_ago(31)) for name in (*DOINGS, "untouched", "copied")}
    make_article("backlog", hours_old=24 * 400)
    make_article("late copy", twin_key=old["copied"].twin_key)
    for name, do in DOINGS.items():
        do(reader, old[name])

    settings.PNFS_KEEP_DAYS = 0
    tidy_up()
    assert len(titles()) == 9
    settings.PNFS_KEEP_DAYS = 30
    tidy_up()
    assert titles(Article.objects.visible_to(other_reader)) == ["backlog", "copied", "late copy"]
    assert titles(Article.objects.visible_to(reader)) == titles()
    assert titles(listed(reader, unread_only=True)) == [
        "backlog",
        "copied",
        "marked unread",
        "rated",
        "saved",
    ]


@given(st.lists(st.tuples(st.sampled_from(sorted(DOINGS)), st.integers(0, 5)), max_size=6), st.booleans())
def test_what_one_reader_does_never_changes_what_others_have(doings, has_own_twin):
    def others_have(doings, has_own_twin):
        with transaction.atomic(), pytest.MonkeyPatch.context() as patch:
            patch.setattr(pruning, "NEWEST_KEPT", 2)
            reader, other, feed = (
                User.objects.create(username="a"),
                User.objects.create(username="b"),
                make_feed(),
            )
            articles = [
                make_article(str(n), feed=feed, hours_old=n, first_seen=days_ago(31)) for n in range(6)
            ]
            marks.mark_read(other, [article.pk for article in articles[::2]])
            for name, at in doings:
                DOINGS[name](reader, articles[at])
            if has_own_twin:
                make_article("Own", feed=make_feed(reader), twin_key=articles[4].twin_key)
            prune()
            seen = [titles(Article.objects.visible_to(each)) for each in (other, AnonymousUser())]
            seen += [
                titles(listed(other)),
                counts_for(other, shelf_of(other))[of_feed(feed.pk)],
                other.marks.count(),
            ]
            transaction.set_rollback(True)
        return seen

    assert others_have(doings, has_own_twin) == others_have([], False)


def test_a_kept_article_shows_to_nobody_else_by_any_way_in(publisher, reader, other_reader, no_newest_kept):
    subscribe(publisher.publish(SPORT))
    refresh()
    kept = Article.objects.get(title=SPORT[0][0])
    record_click(reader, kept)
    pass_days(31)
    feed, word = Feed.objects.get(), max(kept.title.split(), key=len)

    def seen_by(who):
        client, app = Client(), {}
        if who:
            client.force_login(who)
            app = {"Authorization": f"Bearer {create_app_password(who, 'App')}"}
        paths = ["/", "/latest/", f"/search/?q={word}", f"/feeds/{feed.pk}/", f"/timeline/?about={word}"]
        paths += [kept.get_absolute_url(), f"/stories/{kept.placement.story_id}/"]
        paths += ["/api/v1/articles", f"/api/v1/articles/{kept.pk}", f"/api/v1/search?q={word}"]
        answers = {path: client.get(path, headers=app).text for path in paths}
        return {path for path, text in answers.items() if json.dumps(kept.title)[1:-1] in text}

    assert len(seen_by(reader)) >= 8
    assert seen_by(other_reader) == seen_by(None) == set()


def test_an_address_that_is_kept_for_someone_arrives_anew_for_others(publisher, reader, no_newest_kept):
    listing = rss([item(title="Evergreen", link=f"{publisher.origin}/evergreen")])
    subscribe(publisher.serve("/first", listing))
    refresh()
    record_click(reader, kept := Article.objects.get())
    pass_days(31)
    subscribe(publisher.serve("/second", listing))
    refresh()
    assert listed(AnonymousUser()).get().pk > kept.pk
    assert (listed(reader).get(), listed(reader, unread_only=True).count()) == (kept, 0)


def test_an_expired_article_goes_when_its_last_keeper_lets_go(reader, other_reader, no_newest_kept):
    article = make_article("Kept twice")
    for each in (reader, other_reader):
        marks.save_for_later(each, [article.pk])
    pass_days(31)
    marks.unsave(reader, [article.pk])
    prune()
    assert (Article.objects.visible_to(reader).count(), saved(other_reader).get()) == (0, article)
    marks.unsave(other_reader, [article.pk])
    prune()
    assert not Article.objects.exists() and not Keepsake.objects.exists()


def test_a_twin_that_stays_for_the_reader_stays_read(reader, no_newest_kept):
    first = make_article("The house's", first_seen=days_ago(31))
    make_article("Their own", feed=make_feed(reader), twin_key=first.twin_key)
    marks.mark_read(reader, [first.pk])
    prune()
    assert not listed(reader, unread_only=True).exists() and not listed(AnonymousUser()).exists()


def test_a_slow_feed_keeps_its_posts_and_what_was_read_of_them(publisher, reader, other_reader):
    address = publisher.serve("/feed", posts(range(11)))
    subscribe(address, reader)
    refresh()
    marks.mark_read(reader, Article.objects.values_list("pk", flat=True)[:10])
    pass_days(420)
    subscribe(address, other_reader)
    refresh()
    assert (listed(reader).count(), listed(reader, unread_only=True).count()) == (11, 1)
    assert listed(other_reader).count() == 11


def test_a_long_feed_that_is_short_once_brings_nothing_back(publisher):
    subscribe(publisher.serve("/feed", posts(range(270))))
    refresh()
    pass_days(31)
    newest = titles()
    assert newest == [f"Post {number}" for number in range(270 - NEWEST_KEPT, 270)]
    for listing, days in ((range(265, 270), 100), (range(270), 100), (range(270), 0)):
        publisher.serve("/feed", posts(listing))
        refresh()
        pass_days(days)
        assert titles() == newest


def test_every_table_levels_off_and_a_pinned_item_never_comes_back(publisher, no_newest_kept):
    subscribe(publisher.origin + "/feed")
    sizes = []
    for month in range(7):
        publisher.serve(
            "/feed", rss([item(title=f"Month {month} item {n}") for n in "abc"] + [item(title="Pinned")])
        )
        refresh()
        assert ("Pinned" in titles()) == (month == 0)
        pass_days(31)
        # Touches are trimmed only once committed, which the tests of counting see to.
        models = (model for model in apps.get_models() if model._meta.managed and model is not Touch)
        sizes.append({model.__name__: model.objects.count() for model in models})
    assert sizes[-1] == sizes[-2]
    assert (sizes[-1]["Article"], sizes[-1]["Story"], sizes[-1]["SearchText"]) == (0, 0, 0)


def test_a_feed_that_was_given_up_goes_with_its_address_but_not_what_was_saved(publisher, reader):
    feed = subscribe(publisher.publish(SPORT), reader)
    refresh()
    marks.save_for_later(reader, [(article := Article.objects.first()).pk])
    remove_feed(feed)
    pass_days(29)
    assert Feed.objects.exists()
    pass_days(2)
    assert not Feed.objects.exists() and not Entry.objects.exists()
    assert Article.objects.get() == saved(reader).get() == article


def test_an_article_of_a_removed_feed_goes_when_it_is_no_longer_saved(reader):
    article = make_article("Saved", feed=(feed := make_feed(reader)))
    marks.save_for_later(reader, [article.pk])
    remove_feed(feed)
    marks.unsave(reader, [article.pk])
    prune()
    assert not Article.objects.visible_to(reader).exists()


@pytest.mark.django_db(transaction=True)
def test_an_article_that_is_pruned_while_it_is_being_saved_is_not_found(client, reader, monkeypatch):
    def found_then_pruned(request, pk):
        article = Article.objects.get(pk=pk)
        Article.objects.all().delete()
        return article

    monkeypatch.setattr("web.views.actions.article_or_404", found_then_pruned)
    client.force_login(reader)
    assert client.post(f"{make_article('Gone').get_absolute_url()}do/", {"do": "save"}).status_code == 404
