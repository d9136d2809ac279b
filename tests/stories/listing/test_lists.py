import pytest

from aggregator.feeds.shelf import shelf_of
from aggregator.models import Subscription, articles
from reading.marks import mark_read
from reading.retention import remove_feed
from stories.counting.unread import counts_for, of_feed
from stories.listing import lists
from tests.factories import make_article, make_feed

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("few", [0, 1000])
def test_lists_are_the_same_whether_feeds_have_few_entries_or_many(monkeypatch, reader, other_reader, few):
    monkeypatch.setattr(articles, "FEW_ENTRIES", few)
    house, hidden, theirs = make_feed(), make_feed(), make_feed(other_reader)
    Subscription.objects.create(reader=reader, feed=hidden, hidden=True)
    first, unread = make_article("First", feed=house), make_article("Unread", feed=house)
    reprint = make_article("Reprint", feed=hidden, twin_key=first.twin_key)
    make_article("Copy", feed=house, twin_key=first.twin_key)
    make_article("Private", feed=theirs)
    mark_read(reader, [reprint.pk])

    assert set(lists.listed(reader)) == {first, unread}
    assert set(lists.listed(reader, unread_only=True)) == {unread}
    assert set(lists.listed(reader, [hidden])) == {reprint}
    assert not lists.listed(reader, [theirs])
    assert counts_for(reader, shelf_of(reader))[of_feed(house.pk)] == 1


def test_a_readers_lists_follow_their_subscriptions_from_one_page_to_the_next(reader, other_reader):
    feed = make_feed(reader)
    article = make_article("Private", feed=feed)
    assert (list(lists.listed(reader)), list(lists.listed(other_reader))) == ([article], [])
    remove_feed(feed)
    assert not lists.listed(reader)
