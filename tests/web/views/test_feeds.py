from html import unescape
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from aggregator.feeds.opml import Outline, read_opml_file, write_opml
from aggregator.feeds.shelf import shelf_of
from aggregator.models import Article, Feed
from reading.marks import mark_read
from stories.listing.lists import listed
from tests.editions import SPORT
from tests.factories import as_reader, make_article, make_feed
from tests.pipeline.conftest import refresh, subscribe


def test_only_an_admin_makes_or_removes_a_house_feed(signed_in, admin, publisher):
    form = {"url": publisher.publish(SPORT), "house": "on"}
    signed_in.post("/feeds/add/", form)
    assert not Feed.objects.get().is_house
    as_reader(admin).post("/feeds/add/", form)
    assert signed_in.post(f"/feeds/{Feed.objects.get(owner=None).pk}/remove/").status_code == 403


def test_a_name_folder_and_topic_are_the_readers_alone(signed_in, other_reader):
    article = make_article("Rates rise", feed=(feed := make_feed(title="Ledger", topic="business")))
    signed_in.post(
        f"/feeds/{feed.pk}/edit/", {"title": "Dad's paper", "folder": "A & B", "topic": "politics"}
    )

    assert "Dad's paper" in unescape(signed_in.get("/latest/?folder=A+%26+B").text)
    assert article.title in signed_in.get("/topics/politics/").text
    assert article.title not in signed_in.get("/topics/business/").text
    assert "Ledger" in as_reader(other_reader).get("/topics/business/").text


def test_a_name_that_grows_too_long_when_normalised_is_refused(signed_in):
    assert "at most 300" in signed_in.post(f"/feeds/{make_feed().pk}/edit/", {"title": "\ufb2c" * 300}).text


def test_an_admins_changes_to_a_house_feed_are_for_everyone(client, admin):
    make_article("Rates rise", feed=(feed := make_feed()))
    as_reader(admin).post(f"/feeds/{feed.pk}/edit/", {"title": "Ledger", "topic": "business", "paused": "on"})
    assert "Ledger" in client.get("/topics/business/").text
    assert not Feed.objects.wanted().exists()


def test_hiding_a_house_feed_folds_it_away_and_grants_nothing(signed_in, admin):
    article = make_article("Rates rise", feed=(feed := make_feed(url="http://127.0.2.1/hush")))
    signed_in.post(f"/feeds/{feed.pk}/edit/", {"hidden": "on"})
    assert article.title not in signed_in.get("/latest/").text
    assert article.title in signed_in.get(f"/feeds/{feed.pk}/").text
    assert not any(
        "hush" in signed_in.get(path).text
        for path in ("/feeds/", f"/feeds/{feed.pk}/edit/", "/feeds/export/")
    )

    as_reader(admin).post(f"/feeds/{feed.pk}/remove/")
    assert signed_in.get(article.get_absolute_url()).status_code == 404


def test_two_readers_feed_is_fetched_once_and_pausing_it_affects_only_the_one_who_paused(
    reader, other_reader, publisher
):
    url = publisher.publish(SPORT[:1])
    feed, theirs = subscribe(url, reader), subscribe(url, other_reader)
    refresh()
    as_reader(reader).post(f"/feeds/{feed.pk}/edit/", {"paused": "on"})
    publisher.publish(SPORT)
    refresh()
    assert [Article.objects.listed_for(who).count() for who in (reader, other_reader)] == [1, 3]

    as_reader(other_reader).post(f"/feeds/{theirs.pk}/remove/")
    refresh()
    assert (len(publisher.hits("/feed")), len(publisher.hits("/feed/0"))) == (2, 1)
    assert not Article.objects.visible_to(other_reader).exists()


@pytest.mark.parametrize("is_house", [False, True])
def test_removing_a_feed_can_be_undone_with_its_name_and_articles(admin, is_house):
    article = make_article("Rates rise", feed=(feed := make_feed(None if is_house else admin)))
    (client := as_reader(admin)).post(f"/feeds/{feed.pk}/edit/", {"title": "Ledger", "folder": "Money"})
    assert "Removed Ledger." in client.post(f"/feeds/{feed.pk}/remove/", follow=True).text
    assert article.title not in client.get("/latest/").text
    client.post("/undo/", {"id": admin.undo_offers.get().pk})
    assert all(text in client.get("/latest/?folder=Money").text for text in (article.title, "Ledger"))


def test_the_feeds_page_shows_each_feeds_health(signed_in, reader, publisher):
    subscribe(publisher.publish(SPORT), reader)
    refresh()
    publisher.serve("/feed", status=404)
    refresh()
    text = signed_in.get("/feeds/").text
    assert all(
        words in text for words in ("Failing", "Fetched <time", "Next poll in 1", "nothing at this address")
    )


def submit(client, path, **changes):
    """Sends a page's main form as a browser would, with what it shows and these changes."""
    form = BeautifulSoup(client.get(path).text, "lxml").select_one("main form")
    fields = form.select("input[type=text][value], input[checked]")
    shown = {field["name"]: field.get("value", "on") for field in fields}
    shown |= {option.parent["name"]: option["value"] for option in form.select("option[selected]")}
    return client.post(path, shown | changes, follow=True)


def opml(*outlines):
    return SimpleUploadedFile("feeds.opml", write_opml(outlines))


def export(client):
    return list(read_opml_file(BytesIO(client.get("/feeds/export/").content)))


def shelved(reader):
    return [
        (item.name, item.folder, item.feed.is_house) for item in shelf_of(reader) if not item.choices.hidden
    ]


def test_pausing_a_house_feed_stops_the_admins_own_copy_and_says_that_readers_keep_theirs(
    admin, reader, publisher
):
    url = publisher.publish(SPORT[:1])
    _own, theirs, house = (subscribe(url, owner) for owner in (admin, reader, None))
    client, path = as_reader(admin), f"/feeds/{house.pk}/edit/"
    assert "same address as a private feed" in client.get(path).text
    submit(client, path, paused="on")
    assert list(Feed.objects.wanted()) == [theirs]
    submit(client, path, paused="")
    assert Feed.objects.wanted().count() == 3


@pytest.mark.parametrize(("page", "is_house"), [("/admin/feeds/", True), ("/feeds/", False)])
def test_import_makes_the_kind_of_feed_that_its_page_lists(admin, page, is_house):
    client = as_reader(admin)
    link = BeautifulSoup(client.get(page).text, "lxml").select_one("main a[href^='/feeds/import/']")["href"]
    submit(client, link, opml=opml(Outline("http://127.0.2.1/feed")))
    assert Feed.objects.get().is_house == is_house


@pytest.mark.parametrize("leaving", ["remove", "make-private"])
def test_a_reader_who_imported_a_house_feed_has_their_name_for_it_and_keeps_it(
    signed_in, reader, other_reader, admin, publisher, leaving
):
    house = subscribe(url := publisher.publish(SPORT), topic="Sports")
    refresh()
    submit(signed_in, "/feeds/import/", opml=opml(Outline(url, "Mine", ("Daily",))))
    assert (shelved(reader), export(signed_in)) == (
        [("Mine", "Daily", True)],
        [Outline(url, "Mine", ("Daily",), "sports")],
    )
    mark_read(reader, [Article.objects.earliest("pk").pk])

    as_reader(admin).post(f"/feeds/{house.pk}/{leaving}/")
    refresh()

    assert (shelved(reader), shelved(other_reader)) == ([("Mine", "Daily", False)], [])
    assert (listed(reader).count(), listed(reader, unread_only=True).count()) == (3, 2)


def test_undoing_a_removal_shows_the_feed_once_to_a_reader_who_kept_it(signed_in, reader, admin):
    house = subscribe("http://127.0.2.1/feed")
    signed_in.post("/feeds/add/", {"url": house.url})
    (client := as_reader(admin)).post(f"/feeds/{house.pk}/remove/")
    client.post("/undo/", {"id": admin.undo_offers.get().pk})
    assert (len(shelved(reader)), len(shelved(admin))) == (1, 1)


def test_a_reader_never_gets_the_address_that_a_house_feed_moved_to(signed_in, reader, admin, publisher):
    moved = {"Location": publisher.publish(SPORT[:1], "/hush")}
    house = subscribe(old := publisher.serve("/old", status=301, headers=moved))
    refresh()
    signed_in.post("/feeds/add/", {"url": old})
    assert [outline.url for outline in export(signed_in)] == [old]
    as_reader(admin).post(f"/feeds/{house.pk}/remove/")
    assert reader.feeds.get().url == old


def test_an_admins_own_name_for_a_house_feed_is_not_published_by_pausing_it(admin, reader):
    house, client = make_feed(title="Ledger", folder="Money"), as_reader(admin)
    submit(client, "/feeds/import/", opml=opml(Outline(house.url, "Dad’s paper", ("Family",))))
    assert "Dad’s paper" not in client.get("/admin/feeds/").text
    submit(client, f"/feeds/{house.pk}/edit/", paused="on", folder="Finance")
    assert shelved(reader) + shelved(admin) == [("Ledger", "Finance", True), ("Dad’s paper", "Finance", True)]


def test_the_export_has_no_folder_for_a_topic_and_still_brings_the_topic_back(
    signed_in, reader, other_reader
):
    feed = make_feed(reader, title="Ledger")
    submit(signed_in, f"/feeds/{feed.pk}/edit/", topic="business")
    submit(as_reader(other_reader), "/feeds/import/", opml=opml(*export(signed_in)))
    assert [(item.folder, item.topic) for item in shelf_of(other_reader)] == [("", "business")]


def test_a_reader_can_take_a_house_feed_out_of_its_folder_and_put_it_back(signed_in, reader, other_reader):
    path = f"/feeds/{make_feed(title='Ledger', folder='Money', topic='business').pk}/edit/"
    assert "Mixed" not in signed_in.get(path).text  # which could not be honoured
    submit(signed_in, path, folder="")
    assert shelved(reader) + shelved(other_reader) == [("Ledger", "", True), ("Ledger", "Money", True)]
    submit(signed_in, path, folder="Money")
    assert shelved(reader) == shelved(other_reader)


def test_an_address_that_redirects_to_a_feed_that_the_reader_has_is_not_added(signed_in, reader, publisher):
    feed = subscribe(publisher.publish(SPORT[:1]), reader)
    old = publisher.serve("/old", status=301, headers={"Location": feed.url})
    assert "added already" in signed_in.post("/feeds/add/", {"url": old}, follow=True).text
    assert Feed.objects.get() == feed


def test_two_feeds_that_come_to_share_an_address_both_stay_and_say_so(signed_in, reader, publisher):
    main, _local = (
        subscribe(publisher.publish(SPORT[:1], path, path), reader) for path in ("/main", "/local")
    )
    refresh()
    publisher.serve("/local", status=301, headers={"Location": main.url})
    refresh()
    assert signed_in.get("/feeds/").text.count("same address as <bdi>/main") == 1


@pytest.mark.parametrize("had", ["own", "removed", "house", "another reader's"])
def test_adding_a_feed_that_once_was_gone_polls_it_again(signed_in, reader, other_reader, publisher, had):
    owner = {"house": None, "another reader's": other_reader}.get(had, reader)
    feed = subscribe(url := publisher.serve("/feed", status=410), owner)
    refresh()
    if had == "removed":
        signed_in.post(f"/feeds/{feed.pk}/remove/")
    publisher.publish(SPORT[:1])
    signed_in.post("/feeds/add/", {"url": url})
    assert "no longer polled" not in signed_in.get("/feeds/").text
    publisher.publish(SPORT)
    refresh()
    assert listed(reader).count() == len(SPORT)


@pytest.mark.parametrize(("scheme", "is_hinted"), [("", True), ("feed://", True), ("https://", False)])
def test_an_http_only_site_typed_without_a_scheme_gets_a_hint(signed_in, publisher, scheme, is_hinted):
    publisher.server.RequestHandlerClass.handle = lambda handler: handler.wfile.write(
        b"HTTP/1.0 400 No\r\n\r\n"
    )
    typed = publisher.origin.replace("http://", scheme)
    assert ("type http:// before" in signed_in.post("/feeds/add/", {"url": typed}).text) == is_hinted
