import pytest

from aggregator.feeds.opml import Outline
from aggregator.feeds.subscriptions import add_feeds
from aggregator.models import Feed
from reading import tags
from reading.retention import remove_feed
from tests.editions import SPORT
from tests.factories import as_reader, make_article, make_feed
from tests.pipeline.conftest import refresh, subscribe
from tests.watching.watches.arriving import arrive, titles
from tests.web.keeping.test_tagging import undo
from watching.watches.editing import add_watch


def store_search(reader, query="", source=None):
    filters = {"source": str(source.pk), "state": "unread"} if source else {}
    reader.personal_feeds.create(kind="search", query=query, filters=filters)
    return add_watch(reader, query=query, source=source and source.pk, saves=True)


def queries(reader):
    return {*reader.watches.values_list("name", "query").get(), reader.personal_feeds.get().query}


def sources(reader):
    return {reader.watches.get().source, int(reader.personal_feeds.get().filters["source"])}


def rename(reader, old, new):
    address = reader.tags.get(key=old).get_absolute_url()
    return as_reader(reader).post(address + "rename/", {"name": new}, follow=True)


@pytest.mark.parametrize(("name", "spelled"), [("Tall ships", '"Tall ships"'), ("SEA", "Sea")])
def test_searches_follow_a_tag_that_is_renamed_or_merged_and_back(reader, other_reader, name, spelled):
    tags.add_tags(reader, [arrive("Ferry late").pk], ["boats"])
    tags.add_tags(reader, [make_article("Storm").pk], ["Sea"])
    watch, _others = (store_search(each, "ferry tag:Boats") for each in (reader, other_reader))

    rename(reader, "boats", name)
    assert (queries(reader), queries(other_reader)) == ({f"ferry tag:{spelled}"}, {"ferry tag:Boats"})
    assert titles(reader.watches.get()) == ["Ferry late"]

    assert "Undone." in undo(as_reader(reader), reader).text
    assert (queries(reader), titles(watch)) == ({"ferry tag:Boats"}, ["Ferry late"])


@pytest.mark.parametrize(
    ("query", "name"), [("tag:boats", '12" boats'), ("tag:boats " + "x" * 290, "Longships")]
)
def test_a_name_that_a_search_cannot_take_is_refused(reader, query, name):
    tags.add_tags(reader, [make_article("Ferry late").pk], ["boats"])
    store_search(reader, query)

    assert "Change that search first" in rename(reader, "boats", name).text
    assert (reader.tags.get().name, reader.watches.get().query) == ("boats", query)


@pytest.mark.parametrize("action", ["remove", "make-private"])
def test_searches_follow_a_house_feed_that_becomes_the_readers_own(admin, reader, other_reader, action):
    feed = make_feed()
    add_feeds([Outline(feed.url)], reader)
    for each in (reader, other_reader):
        store_search(each, source=feed)
    arrive("Before", feed=feed)

    as_reader(admin).post(f"/feeds/{feed.pk}/{action}/")
    article = arrive("After", feed=(own := reader.feeds.get()))

    assert (sources(reader), sources(other_reader)) == ({own.pk}, {feed.pk})
    assert "After" in titles(reader.watches.get()) and reader.marks.get(article=article).saved_at
    assert reader.personal_feeds.get().filters["state"] == "unread"


@pytest.mark.parametrize("action", ["share", "make-private"])
def test_searches_follow_a_feed_that_gives_way_to_its_namesake(admin, action):
    address = [Outline("https://example.org/feed")]
    [own], [house] = add_feeds(address, admin).added, add_feeds(address).added
    going, staying = (own, house) if action == "share" else (house, own)
    make_article("Waiting", feed=staying)
    store_search(admin, source=going)

    as_reader(admin).post(f"/feeds/{going.pk}/{action}/")

    assert (sources(admin), titles(admin.watches.get())) == ({staying.pk}, ["Waiting"])


def test_searches_follow_a_removed_house_feed_that_an_admin_shares_again(admin, reader):
    [house] = add_feeds(address := [Outline("https://example.org/feed")]).added
    store_search(reader, source=house)
    remove_feed(house)
    [own] = add_feeds(address, admin).added

    as_reader(admin).post(f"/feeds/{own.pk}/share/")

    assert sources(reader) == {own.pk}


def test_searches_follow_a_new_feed_that_only_redirects_to_a_known_one(reader, publisher):
    known = subscribe(publisher.publish(SPORT, "/sport"), reader)
    old = publisher.serve("/old", status=301, headers={"Location": known.url})
    store_search(reader, source=subscribe(old, reader))

    refresh()

    assert sources(reader) == {Feed.objects.owned_by(reader).get().pk}
