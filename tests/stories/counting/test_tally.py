from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext, suppress
from datetime import timedelta
from threading import Event

import pytest
from django.db import connection, transaction
from django.http import Http404
from django.utils import timezone

from aggregator.feeds.shelf import feeds_in_folder, shelf_of
from aggregator.models import Article
from api.greader.counting import unread_in
from api.greader.filing.loose_folds import stories_with_loose_folds
from api.greader.library import Library
from reading.marks import mark_read, mark_unread
from stories.counting import blocks, tally, touches, unread
from stories.counting.cards import CardCounting
from stories.counting.shortcut import without_read_stories
from stories.counting.stored import articles_by_feed
from stories.listing.folding import folded_stories
from stories.listing.lists import listed
from stories.listing.membership import with_story
from stories.listing.muting import mute
from stories.models import Tally, Touch
from tests.factories import make_article, make_feed
from tests.stories.counting import scans
from tests.stories.counting.churn import Churn
from watching.watches.counting import unread_counts
from web.views.lists.listing import FeedListing, FolderListing, Listing


def check_lists(site):
    reader, shelf = site.reader, shelf_of(site.reader)
    scan, shown = scans.UnreadStories(reader), [item for item in shelf if not item.choices.hidden]
    expected = {unread.ALL: scan.count([item.feed.pk for item in shown], reader.languages)}
    for item in shown:
        expected[unread.of_feed(item.feed.pk)] = scan.count([item.feed.pk])
    for folder in {item.folder for item in shown} - {""}:
        expected[unread.of_folder(folder)] = scan.count([feed.pk for feed in feeds_in_folder(reader, folder)])
    counts = unread.counts_for(reader, shelf)
    assert {name: counts[name] for name in expected} == expected


def check_watches(site):
    assert unread_counts(site.reader, site.watches) == {
        each.pk: scans.of_watch(each) for each in site.watches
    }


def check_app(site):
    counts, newest = unread_in(library := Library(site.app, is_later_page=True), site.watches)
    of_feeds = {name: at for name, at in newest.items() if name.startswith("feed/")}
    assert (+counts, of_feeds) == scans.of_app(library, site.watches)


def check_feeds(site):
    assert articles_by_feed() == scans.articles_by_feed()


def check_folds(site):
    stories = dict(with_story(listed(site.reader), site.reader).values_list("pk", "story_key"))
    folds = site.app.filings.filter(kind="folded", article__in=stories).values_list("article", "item")
    assert stories_with_loose_folds(site.app) == {
        stories[pk] for pk, item in folds if stories.get(item) != stories[pk]
    }


def check_shortcut(site):
    """A list as it was drawn a turn ago."""
    feed = site.pick(site.feeds[:4])
    kind = site.pick([(Listing, ""), (FeedListing, str(feed.pk)), (FolderListing, "News")])
    listing = kind[0](
        site.reader, kind[1], site.pick(["", "", "world"]), in_other_languages=site.rng.random() < 0.2
    )
    with suppress(Http404):
        if name := listing.counted_as:
            whole = listing.articles()
            short = without_read_stories(site.reader, whole, name, *site.drawn)
            found = [
                list(folded_stories(site.reader, each, "", site.drawn[0], unread_at=site.drawn[1]))
                for each in (whole, short)
            ]
            assert found[0] == found[1]
    site.drawn = Article.objects.latest("pk").pk, timezone.now()


def churn_and_check(site, rounds, at_once):
    """Each round has every kind of change, in any order."""
    for _round in range(rounds):
        changes = site.changes()
        site.rng.shuffle(changes)
        for start in range(0, len(changes), at_once):
            for change in changes[start : start + at_once]:
                change()
            for check in check_lists, check_watches, check_app, check_feeds, check_folds, check_shortcut:
                check(site)


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "KEYS_IN_A_BLOCK", 3)
    monkeypatch.setattr(blocks, "SEARCHED_AT_ONCE", 2)
    monkeypatch.setattr(tally, "AT_ONCE", 12)


def test_tallies_agree_with_a_scan_whatever_happens(transactional_db, reader, other_reader, small_blocks):
    churn_and_check(Churn(0, reader, other_reader), rounds=1, at_once=3)


def total(reader):
    return unread.counts_for(reader, shelf_of(reader))[unread.ALL]


@pytest.fixture
def counted(transactional_db, monkeypatch):
    """The keys of the stories that are counted again. On PostgreSQL, uncommitted ones always would be."""
    keys, real = [], CardCounting.lines_of
    monkeypatch.setattr(CardCounting, "lines_of", lambda self, batch: keys.extend(batch) or real(self, batch))
    return keys


def test_only_what_has_changed_is_counted_again(reader, other_reader, counted):
    feed = make_feed()
    read, theirs, muted, _rest = (make_article("News", feed=feed, source=name) for name in "abcd")
    assert total(reader) == 4
    counted.clear()

    mark_read(reader, [read.pk])
    mark_read(other_reader, [theirs.pk])
    mute(reader, "source", "c")
    new = make_article("In a new feed")

    assert total(reader) == total(reader) == 3
    assert sorted(counted) == sorted(-each.pk for each in (read, muted, new))


def test_when_most_has_changed_all_is_counted_again(reader, counted, monkeypatch):
    monkeypatch.setattr(touches, "FEW", 1)
    feed = make_feed()
    left, *read = (make_article("News", feed=feed) for _ in range(4))
    total(reader)
    counted.clear()

    mark_read(reader, [each.pk for each in read])

    assert (total(reader), counted) == (1, [-left.pk])


def test_counts_that_another_process_stores_meanwhile_are_not_mixed_in(reader, monkeypatch):
    article, _other = make_article("News"), make_article("More")
    total(reader)
    mark_read(reader, [article.pk])
    real = CardCounting.lines_of

    def after_the_other(self, keys):
        monkeypatch.setattr(CardCounting, "lines_of", real)
        total(reader)
        return real(self, keys)

    monkeypatch.setattr(tally, "_turn_at", nullcontext)
    monkeypatch.setattr(CardCounting, "lines_of", after_the_other)

    assert total(reader) == total(reader) == 1


def test_a_change_that_commits_late_is_counted_and_holds_nobody_up(transactional_db, reader):
    early, late, _unread = (make_article("News") for _ in range(3))
    total(reader)
    has_written, may_commit = Event(), Event()

    def write_slowly():
        with closing(connection), transaction.atomic():
            mark_read(reader, [late.pk])
            has_written.set()
            may_commit.wait()

    if connection.vendor == "sqlite":  # which has one writer, so the counts cannot be stored
        mark_read(reader, [early.pk])
    with ThreadPoolExecutor() as threads:
        writing = threads.submit(write_slowly)
        try:
            assert has_written.wait(30)
            if connection.vendor == "postgresql":
                mark_read(reader, [early.pk])
            assert total(reader) == 2
        finally:
            may_commit.set()
        writing.result()
    assert total(reader) == 1


def test_the_log_is_kept_for_a_reader_who_may_come_back_and_no_longer(reader, counted):
    article, _other = make_article("News"), make_article("More")
    total(reader)
    counted.clear()
    mark_read(reader, [article.pk])

    tally.forget_unused_tallies()
    assert (total(reader), counted) == (1, [-article.pk])

    mark_unread(reader, [article.pk])
    Tally.objects.update(counted_at=timezone.now() - tally.KEPT_FOR - timedelta(days=1))
    end = touches.end_of_log()
    tally.forget_unused_tallies()
    assert not Tally.objects.exists()
    assert not Touch.objects.filter(writer__lt=end.needs_from).exists()
    assert total(reader) == 2


@pytest.mark.skipif(connection.vendor != "postgresql", reason="only its log goes by transaction ids")
def test_touches_that_a_dump_brought_from_an_older_server_are_trimmed(transactional_db, reader):
    first, second = make_article("News"), make_article("More")
    mark_read(reader, [first.pk])
    Touch.objects.update(writer=2**60)
    tally.forget_unused_tallies()
    before = touches.latest_touch(f"reader:{reader.pk}")

    mark_read(reader, [second.pk])

    assert touches.latest_touch(f"reader:{reader.pk}") != before
